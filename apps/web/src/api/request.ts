export type Params = Record<string, string | number | boolean | undefined>;

export class ApiError extends Error {
  /** 0 where the server was not reached. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export function queryString(params: Params): string {
  const given = Object.entries(params).filter(([, value]) => value !== undefined);
  return given.length === 0
    ? ''
    : `?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}

/** The address of a route, for a request or a download link. It is relative to the page's <base>. */
export function apiUrl(path: string, params: Params = {}): string {
  return `api/v1${path}${queryString(params)}`;
}

/** `body` goes as JSON, or as it is where it is a file. */
export async function send<T = void>(method: string, url: string, body?: unknown): Promise<T> {
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(url, {
    method,
    headers: isJson ? { 'content-type': 'application/json' } : {},
    body: isJson ? JSON.stringify(body) : (body as Blob | undefined),
  }).catch(() => {
    throw new ApiError(0, 'The server cannot be reached.');
  });
  const answer = response.headers.get('content-type')?.includes('json') ? await response.json() : undefined;
  if (!response.ok)
    throw new ApiError(response.status, answer?.message ?? `The server answered ${response.status}.`);
  return answer as T;
}

/** Calls a route under /api/v1. */
export function request<T = void>(method: string, path: string, body?: unknown): Promise<T> {
  return send<T>(method, apiUrl(path), body);
}
