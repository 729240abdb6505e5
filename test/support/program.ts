// Our two programs as real processes. Free of the test runner, so that benchmarks and scripts can use it too.
import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export interface ProgramOptions {
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** The user and group to run it as. */
  uid?: number;
}

export interface Ended {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Program {
  pid: number;
  /** All that it has written so far. */
  output(): string;
  hasEnded(): boolean;
  ended: Promise<Ended>;
  stop(signal?: NodeJS.Signals): Promise<Ended>;
}

/** Settings under which an agent does only what it is told, whatever else runs on this machine. */
export const QUIET_AGENT = { GPUVITALS_AGENT_BATCH_DAEMONS: '[]', GPUVITALS_AGENT_SCHEDULE_PROBES: '[]' };

/** `program` is `gpuvitals` or `gpuvitals-agent`, as built in this checkout, or the path of any other. */
export function startProgram(
  program: string,
  args: readonly string[],
  { env, cwd, uid }: ProgramOptions = {},
): Program {
  const file = program.includes('/')
    ? program
    : fileURLToPath(new URL(`../../bin/${program}`, import.meta.url));
  const child = spawn(file, args, {
    cwd,
    uid,
    gid: uid,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const text = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (more) => {
      text[name] += more;
    });
  }
  const ended = new Promise<Ended>((resolve, reject) => {
    child.on('error', reject).on('close', (code) => resolve({ code, ...text }));
  });
  return {
    pid: child.pid ?? 0,
    output: () => text.stdout + text.stderr,
    hasEnded: () => child.exitCode !== null || child.signalCode !== null,
    ended,
    stop(signal = 'SIGTERM'): Promise<Ended> {
      child.kill(signal);
      return ended;
    },
  };
}

export function runProgram(...start: Parameters<typeof startProgram>): Promise<Ended> {
  return startProgram(...start).ended;
}

/** Asks until the answer is truthy. */
export async function waitFor<T>(
  what: string,
  ask: () => T | Promise<T>,
  timeoutMs = 90_000,
): Promise<NonNullable<T>> {
  for (const deadline = performance.now() + timeoutMs; performance.now() < deadline; await sleep(50)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`Gave up waiting for ${what}`);
}

/** The address of a `gpuvitals serve`, once it listens. */
export function addressOf(server: Program): Promise<string> {
  return waitFor('the server to listen', () => {
    if (server.hasEnded()) throw new Error(`The server ended: ${server.output()}`);
    return /gpuvitals is listening at (\S+)\n/.exec(server.output())?.[1];
  });
}
