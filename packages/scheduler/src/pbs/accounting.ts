import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '@gpuvitals/protocol';
import { SchedulerError } from '../command.ts';
import type { SchedulerJob } from '../scheduler.ts';
import { toJob } from './jobs.ts';

/** Queued, started, requeued and ended, as the job states that they leave. */
const STATE_AFTER: Record<string, string> = { Q: 'Q', S: 'R', R: 'Q', E: 'F' };

const SEARCHED_DAYS = 31;

/** Each job of an accounting log, as its last record leaves it. */
export function readPbsAccounting(log: string, mpsResource = 'mps=1'): SchedulerJob[] {
  const jobs = new Map<string, SchedulerJob>();
  for (const [, type = '', id = '', message = ''] of log.matchAll(/^[^;\n]*;([QSRE]);([^;\n]+);(.*)$/gm)) {
    const attributes = new Map([['job_state', STATE_AFTER[type] ?? '']]);
    for (const [, key = '', quoted, bare = ''] of message.matchAll(/([\w.]+)=(?:"([^"]*)"|(\S*))/g)) {
      attributes.set(key, quoted ?? bare);
    }
    jobs.set(id, toJob({ name: id, attributes }, mpsResource));
  }
  return [...jobs.values()];
}

/** Searches the daily logs, newest first, for a job that the server's own history has dropped. */
export async function findInAccounting(
  directory: string,
  id: string,
  mpsResource: string,
): Promise<SchedulerJob | undefined> {
  const marker = `;${id.replace(/\..*/, '')}.`;
  try {
    const days = (await readdir(directory)).filter((file) => /^\d{8}$/.test(file)).sort();
    for (const day of days.slice(-SEARCHED_DAYS).reverse()) {
      const lines = (await readFile(join(directory, day), 'utf8')).split('\n');
      const [job] = readPbsAccounting(lines.filter((line) => line.includes(marker)).join('\n'), mpsResource);
      if (job) return job;
    }
    return undefined;
  } catch (error) {
    throw new SchedulerError('unreadable', `The accounting logs cannot be read: ${messageOf(error)}`);
  }
}
