import { useNavigate, useParams, useSearch } from '@tanstack/react-router';
import { useCallback } from 'react';

type UrlValues = Record<string, string | undefined>;

/** A `$name` of the page's path. */
export function usePathParam(name: string): string {
  return useParams({ strict: false, select: (params: UrlValues) => params[name] }) ?? '';
}

/** Changes several keys of the address in one step of the history. An undefined value removes its key. */
export function useSetUrl(): (change: UrlValues, options?: { replace?: boolean }) => void {
  const navigate = useNavigate();
  return useCallback(
    (change, options) =>
      void navigate({
        to: '.',
        search: (old: UrlValues) => ({ ...old, ...change }),
        resetScroll: false,
        ...options,
      }),
    [navigate],
  );
}

/** Like `useState`, kept in the address, so that a link restores it and Back undoes it. */
export function useUrlState(key: string, fallback = ''): [string, (value: string) => void] {
  const value = useSearch({ strict: false, select: (search: UrlValues) => search[key] });
  const setUrl = useSetUrl();
  const set = useCallback(
    (next: string) => setUrl({ [key]: next === fallback ? undefined : next }),
    [setUrl, key, fallback],
  );
  return [value ?? fallback, set];
}
