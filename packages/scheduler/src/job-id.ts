import { SchedulerError } from './command.ts';

/** `123`, `123.server`, `123[4].server`, `123_4` or `123+0`, and nothing that a command would take for a flag. */
export function isJobId(text: string): boolean {
  return /^\d[\w.[\]+@-]{0,199}$/.test(text);
}

/** The id that a submission printed, among whatever a site's filter prints beside it. */
export function readJobId(program: string, output: string): string {
  const id = output
    .split('\n')
    .map((line) => line.replace(/;.*/, '').trim())
    .findLast(isJobId);
  if (!id)
    throw new SchedulerError('unreadable', `${program} gave no job id: ${output.trim().slice(0, 200)}`);
  return id;
}
