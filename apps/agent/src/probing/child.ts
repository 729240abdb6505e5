import { type ChildProcess, spawn } from 'node:child_process';
import { settlesWithin, untilAborted, withDeadline } from './deadline.ts';
import { StuckChild } from './errors.ts';

const KEPT_ERROR_CHARACTERS = 2000;
const KILL_WAIT_MS = 5000;

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
  /** Why it never started, such as a missing program. */
  error?: Error;
}

export interface StopOptions {
  /** How long it may take over SIGTERM. A kernel that is left to end cannot wedge an MPS server. */
  graceMs?: number;
  killWaitMs?: number;
  /** Signal its whole process group. It must have been spawned `detached`. */
  group?: boolean;
}

export interface Child {
  /** Never rejects. */
  exited: Promise<Exit>;
  /** The end of what it wrote to standard error. */
  errorText(): string;
  /** SIGTERM, then SIGKILL. Resolves once it is gone, and throws `StuckChild` if it stays. */
  stop(): Promise<void>;
}

export function describeExit({ code, signal, error }: Exit): string {
  if (error) return `could not start (${error.message})`;
  return signal ? `was ended by ${signal}` : `exited with ${code}`;
}

export function superviseChild(
  child: ChildProcess,
  { graceMs = 2000, killWaitMs = KILL_WAIT_MS, group = false }: StopOptions = {},
): Child {
  let errorText = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    errorText = (errorText + text).slice(-KEPT_ERROR_CHARACTERS);
  });
  // A child that has gone breaks the pipe, and its exit says why.
  child.stdin?.on('error', () => {});
  const exited = new Promise<Exit>((resolve) => {
    child.once('exit', (code, signal) => resolve({ code, signal }));
    child.on('error', (error) => child.pid === undefined && resolve({ code: null, signal: null, error }));
  });

  function send(signal: NodeJS.Signals): void {
    try {
      if (group && child.pid) process.kill(-child.pid, signal);
      else child.kill(signal);
    } catch {
      // The group is already empty.
    }
  }

  async function stop(): Promise<void> {
    send('SIGTERM');
    await settlesWithin(exited, graceMs);
    send('SIGKILL');
    if (await settlesWithin(exited, killWaitMs)) return;
    // Let go of it, so that this process can still end.
    for (const stream of child.stdio) stream?.destroy();
    if (child.connected) child.disconnect();
    child.unref();
    throw new StuckChild(child.pid, exited);
  }

  return { exited, errorText: () => errorText.trim(), stop };
}

/** Waits for every one of them, even where one cannot be killed. */
export async function stopAll(children: readonly { stop(): Promise<void> }[]): Promise<void> {
  const outcomes = await Promise.allSettled(children.map((child) => child.stop()));
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}

export interface RunOptions extends StopOptions {
  timeoutMs: number;
  signal?: AbortSignal;
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  input?: string;
}

/** Runs a program to its end. At the deadline or on abort it is stopped, and the reason is thrown. */
export async function runChild(
  command: string,
  args: readonly string[],
  { timeoutMs, signal, env, cwd, input, ...stopOptions }: RunOptions,
): Promise<Exit & { stdout: string; stderr: string }> {
  signal?.throwIfAborted();
  const running = spawn(command, args, { env, cwd, detached: stopOptions.group });
  const child = superviseChild(running, stopOptions);
  let stdout = '';
  running.stdout.setEncoding('utf8').on('data', (text: string) => {
    stdout += text;
  });
  running.stdin.end(input);
  const closed = new Promise((resolve) => running.once('close', resolve));
  try {
    await withDeadline(timeoutMs, signal, (limit) => untilAborted(closed, limit));
  } catch (error) {
    await child.stop();
    running.stdout.destroy();
    running.stderr.destroy();
    throw error;
  }
  return { ...(await child.exited), stdout, stderr: child.errorText() };
}
