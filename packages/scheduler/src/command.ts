import { type ExecFileException, execFile } from 'node:child_process';
import { messageOf } from '@gpuvitals/protocol';

export type SchedulerFailure = 'absent' | 'slow' | 'refused' | 'unreadable';

export class SchedulerError extends Error {
  override readonly name = 'SchedulerError';

  constructor(
    readonly failure: SchedulerFailure,
    message: string,
  ) {
    super(message);
  }
}

export function isRefusal(error: unknown, words: RegExp): boolean {
  return error instanceof SchedulerError && error.failure === 'refused' && words.test(error.message);
}

/** Runs a program, given with its arguments, and gives what it printed. */
export type RunCommand = (command: readonly string[]) => Promise<string>;

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

// A site may export the submitter's whole environment to its jobs, where other users can read it.
const SECRET = /^GPUVITALS_|TOKEN|SECRET|PASSWORD/i;
// These would filter a listing or change a job behind our arguments.
const OVERRIDES_ARGUMENTS = /^(SQUEUE|SINFO|SACCT|SCANCEL|SCONTROL)_|^SBATCH_EXPORT$/;

function commandEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const kept = Object.entries(env).filter(([name]) => !SECRET.test(name) && !OVERRIDES_ARGUMENTS.test(name));
  // A caching qstat wrapper does not know a new job for a minute.
  return { ...Object.fromEntries(kept), LC_ALL: 'C', QSCACHE_BYPASS: 'true', SLURM_TIME_FORMAT: '%s' };
}

function explainFailure(program: string, error: ExecFileException, said: string): SchedulerError {
  if (error.code === 'ENOENT') return new SchedulerError('absent', `${program} is not on the server's PATH`);
  const words = said.trim().replace(/\s+/g, ' ').slice(0, 500);
  return new SchedulerError('refused', `${program} failed (${error.code ?? error.signal}): ${words}`);
}

export function createCommandRunner(timeoutS: number, env: NodeJS.ProcessEnv): RunCommand {
  return ([program = '', ...args]) =>
    new Promise((resolve, reject) => {
      const options = { env: commandEnvironment(env), maxBuffer: MAX_OUTPUT_BYTES };
      const child = execFile(program, args, options, (error, stdout, stderr) => {
        clearTimeout(deadline);
        if (error) reject(explainFailure(program, error, stderr || stdout));
        else resolve(stdout);
      });
      // Not execFile's own timeout, which waits for a process that may be beyond killing.
      const deadline = setTimeout(() => {
        child.kill('SIGKILL');
        child.stdout?.destroy();
        child.stderr?.destroy();
        reject(new SchedulerError('slow', `${program} gave no answer in ${timeoutS} s`));
      }, timeoutS * 1000);
      child.stdin?.end();
    });
}

export interface Query<Answer> {
  command: readonly string[];
  /** Throws on output that it cannot read. */
  read(output: string): Answer;
}

const UNKNOWN_OPTION = /usage|(invalid|illegal|unrecognized) option|plugin/i;

/** Asks in each way in turn, for as long as the output is unreadable or this version lacks the option. */
export async function firstReadable<Answer>(
  run: RunCommand,
  queries: readonly Query<Answer>[],
): Promise<Answer> {
  const problems: string[] = [];
  for (const { command, read } of queries) {
    try {
      return read(await run(command));
    } catch (error) {
      if (error instanceof SchedulerError && !isRefusal(error, UNKNOWN_OPTION)) throw error;
      problems.push(`${command.join(' ')}: ${messageOf(error).slice(0, 160)}`);
    }
  }
  throw new SchedulerError('unreadable', `The scheduler's answer cannot be read. ${problems.join('; ')}`);
}
