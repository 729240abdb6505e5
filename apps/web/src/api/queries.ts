import {
  QueryCache,
  QueryClient,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { ApiError, apiUrl, type Params, send } from './request.ts';

export const SESSION_PATH = '/session';

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    onError(error, { queryKey }): void {
      const wasSignedOut = error instanceof ApiError && error.status === 401 && queryKey[0] !== SESSION_PATH;
      if (wasSignedOut) void queryClient.invalidateQueries({ queryKey: [SESSION_PATH] });
    },
  }),
  // The live feed says when to fetch again, and a lost server is shown rather than retried in silence.
  defaultOptions: {
    queries: { retry: false, gcTime: 30_000, refetchOnWindowFocus: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

export interface ApiOptions {
  params?: Params;
  /** It is fetched again when the server announces one of these. */
  topics?: readonly string[];
  /** For what changes without an announcement. */
  everyMs?: number;
  enabled?: boolean;
}

/** GETs a route. While only its range of time changes, the last answer stays on screen. */
export function useApi<T>(
  path: string,
  { params = {}, topics, everyMs, enabled }: ApiOptions = {},
): UseQueryResult<T> {
  const { from, to, ...identity } = params;
  const subject = apiUrl(path, identity);
  return useQuery<T>({
    queryKey: [path, subject, from, to],
    queryFn: () => send<T>('GET', apiUrl(path, params)),
    placeholderData: (last, lastQuery) => (lastQuery?.queryKey[1] === subject ? (last as never) : undefined),
    meta: { topics },
    refetchInterval: everyMs,
    enabled,
  });
}

/** A change made on the server, after which all that is on screen is fetched again. */
export function useAction<Input = void, Output = unknown>(
  act: (input: Input) => Promise<Output>,
): UseMutationResult<Output, Error, Input> {
  return useMutation({ mutationFn: act, onSuccess: () => void queryClient.invalidateQueries() });
}
