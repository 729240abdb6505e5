import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ApiError } from '../api/request.ts';

export function Loading(): ReactNode {
  return (
    <p className="placeholder" role="status" aria-busy="true">
      Loading…
    </p>
  );
}

/** Says what would be here, and how to get it. */
export function Empty({ children }: { children: ReactNode }): ReactNode {
  return <div className="placeholder">{children}</div>;
}

/** Nothing where there is no error. */
export function Failure({ error }: { error: Error | null | undefined }): ReactNode {
  if (!error) return null;
  return (
    <p className="notice fail" role="alert">
      {error.message}
    </p>
  );
}

/** Draws a query's answer, or that it is loading, or why it failed. An old answer stays beside the failure. */
export function Loaded<T>({
  query,
  children,
}: {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}): ReactNode {
  // The page's banner already says that the server is lost.
  const isOnlyUnreachable =
    query.data !== undefined && query.error instanceof ApiError && query.error.status === 0;
  return (
    <>
      {query.error && !isOnlyUnreachable && (
        <p className="notice fail" role="alert">
          {query.error.message}{' '}
          <button type="button" className="link" onClick={() => query.refetch()}>
            Try again
          </button>
        </p>
      )}
      {query.data !== undefined ? children(query.data) : !query.error && <Loading />}
    </>
  );
}
