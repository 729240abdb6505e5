import { shortNodeName } from '@gpuvitals/protocol';
import type { SchedulerJob } from '../scheduler.ts';
import { readTime } from '../time.ts';
import { type PbsRecord, readPbsRecords } from './records.ts';

function stateOf(letter: string): SchedulerJob['state'] {
  if ('FCXM'.includes(letter)) return 'finished';
  // An exiting or suspended job still holds its GPUs.
  return 'REBSU'.includes(letter) ? 'running' : 'queued';
}

/** `mpsResource` is what a chunk holds to ask for MPS, such as `mps=1`. */
export function toJob({ name: id, attributes }: PbsRecord, mpsResource: string): SchedulerJob {
  const first = (...keys: string[]): string | undefined =>
    keys.map((key) => attributes.get(key)).find((value) => value !== undefined);
  const letter = first('job_state');
  if (!letter) throw new Error(`${id} has no state`);
  const state = stateOf(letter);
  const hosts = first('exec_host')?.split('+') ?? [];
  const note = first('comment');
  const exitStatus = first('Exit_status', 'exit_status');
  return {
    id,
    name: first('Job_Name', 'jobname') ?? '',
    user: first('euser', 'user', 'Job_Owner')?.replace(/@.*/, '') ?? '',
    state,
    nodes: [...new Set(hosts.map((host) => shortNodeName(host.replace(/\/.*/, ''))))],
    mpsRequested: first('Resource_List.select')?.split(/[:+]/).includes(mpsResource) ?? false,
    startedAt: state === 'queued' ? undefined : readTime(first('stime', 'start_time', 'start')),
    endedAt: state === 'finished' ? readTime(first('obittime', 'comp_time', 'end', 'mtime')) : undefined,
    exitCode: exitStatus === undefined ? undefined : Number(exitStatus),
    note,
    isRefusedByNode: (letter === 'H' && note?.includes('too many failed attempts')) || undefined,
  };
}

export function readPbsJobs(output: string, mpsResource = 'mps=1'): SchedulerJob[] {
  return readPbsRecords(output).map((record) => toJob(record, mpsResource));
}
