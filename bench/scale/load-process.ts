import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import type { Load } from './load.ts';

export interface LoadProcess extends AsyncDisposable {
  /** One call at a time. */
  call<Method extends keyof Load>(
    method: Method,
    ...args: Parameters<Load[Method]>
  ): Promise<Awaited<ReturnType<Load[Method]>>>;
}

/** Agents in a process of their own. Their readings are dated from `startMs` on. */
export async function startLoad(
  url: string,
  token: string,
  nodes: number,
  startMs: number,
): Promise<LoadProcess> {
  const child = fork(fileURLToPath(new URL('load-main.ts', import.meta.url)), [
    url,
    token,
    String(nodes),
    String(startMs),
  ]);
  const exited = once(child, 'exit');

  async function answer<Result>(): Promise<Result> {
    const [message] = await Promise.race([once(child, 'message'), exited]);
    if (!message || typeof message !== 'object') throw new Error("The agents' process ended");
    return message.result;
  }

  await answer();
  return {
    call(method, ...args): Promise<never> {
      child.send([method, ...args]);
      return answer();
    },
    async [Symbol.asyncDispose](): Promise<void> {
      child.kill();
      await exited;
    },
  };
}
