import { ProbeTimeout } from './errors.ts';

/** Settles as `work` does, or rejects with the signal's reason as soon as that is aborted. */
export function untilAborted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Runs `work` with a signal that is aborted with `parent`, or by a `ProbeTimeout` at the deadline. */
export async function withDeadline<Value>(
  timeoutMs: number,
  parent: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const controller = new AbortController();
  const follow = (): void => controller.abort(parent?.reason);
  if (parent?.aborted) follow();
  parent?.addEventListener('abort', follow);
  const expire = (): void => controller.abort(new ProbeTimeout(`No answer within ${timeoutMs / 1000} s`));
  const timer = setTimeout(expire, timeoutMs);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    parent?.removeEventListener('abort', follow);
  }
}

export function settlesWithin(work: Promise<unknown>, timeoutMs: number): Promise<boolean> {
  return withDeadline(timeoutMs, undefined, (signal) => untilAborted(work, signal)).then(
    () => true,
    () => false,
  );
}
