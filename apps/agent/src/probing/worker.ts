import { type ChildProcess, fork } from 'node:child_process';
import type { Socket } from 'node:net';
import { installPath } from '@gpuvitals/config/install';
import type { CudaCalls } from '@gpuvitals/native';
import { type Child, describeExit, superviseChild, untilAborted } from './child.ts';
import { ProbeSkipped } from './errors.ts';

export interface WorkerRequest {
  call: string;
  options: unknown;
  env: Record<string, string>;
}
export type WorkerReply = { value: unknown } | { error: string } | { missing: string };

/** A child process with the addon loaded. It makes its calls in the order asked. */
export interface Worker {
  call<Name extends keyof CudaCalls>(
    name: Name,
    options: Parameters<CudaCalls[Name]>[0],
    signal: AbortSignal,
  ): Promise<ReturnType<CudaCalls[Name]>>;
  /** Whether a call has had no reply yet. */
  isWaiting(): boolean;
  stop(): Promise<void>;
}

interface Started {
  running: ChildProcess;
  child: Child;
}

let spare: Started | undefined;

function start(): Started {
  // Node.js would spend most of its start-up on reading these certificates.
  const { NODE_EXTRA_CA_CERTS: _unused, ...env } = process.env;
  const running = fork(installPath('apps/agent/dist/gpu.child.js'), {
    env,
    execArgv: [],
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  return { running, child: superviseChild(running) };
}

function hold({ running }: Started, how: 'ref' | 'unref'): void {
  for (const handle of [running, running.channel, running.stderr as Socket | null]) handle?.[how]();
}

/** Lets the first worker's Node.js start while ours still loads. Unused, it never calls the driver, and ends with us. */
export function startSpareWorker(): void {
  spare = start();
  hold(spare, 'unref');
}

/** `env` is what CUDA is to see differently from this process's environment. */
export function startWorker(env: Record<string, string>): Worker {
  const started = spare ?? start();
  spare = undefined;
  hold(started, 'ref');
  const { running, child } = started;
  const waiting: ((reply: WorkerReply) => void)[] = [];
  running.on('message', (reply: WorkerReply) => waiting.shift()?.(reply));
  let ending: WorkerReply | undefined;
  void child.exited.then((exit) => {
    ending = { error: `The probe process ${describeExit(exit)}. ${child.errorText()}`.trim() };
    for (const resolve of waiting.splice(0)) resolve(ending);
  });

  function send(request: WorkerRequest): Promise<WorkerReply> {
    return new Promise((resolve) => {
      if (ending) return resolve(ending);
      waiting.push(resolve);
      // A message that cannot be sent is answered by the exit.
      running.send(request, () => {});
    });
  }

  return {
    async call(call, options, signal): Promise<ReturnType<CudaCalls[typeof call]>> {
      signal.throwIfAborted();
      const reply = await untilAborted(send({ call, options, env }), signal);
      if ('missing' in reply) throw new ProbeSkipped(reply.missing);
      if ('error' in reply) throw new Error(reply.error);
      return reply.value as ReturnType<CudaCalls[typeof call]>;
    },
    isWaiting: () => waiting.length > 0,
    stop: child.stop,
  };
}
