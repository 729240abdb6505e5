import { expandHostList } from '@gpuvitals/protocol';
import { isJobId } from '../job-id.ts';
import type { SchedulerJob } from '../scheduler.ts';
import { readTime } from '../time.ts';
import { type Row, readTable } from './table.ts';

export const SQUEUE_COLUMNS = [
  'JobID',
  'UserName',
  'State',
  'StartTime',
  'EndTime',
  'NodeList',
  'tres-per-node',
  'tres-alloc',
  'exit_code',
  'Reason',
  'Name',
];
export const SACCT_COLUMNS = [
  'JobIDRaw',
  'User',
  'State',
  'Start',
  'End',
  'NodeList',
  'AllocTRES',
  'ExitCode',
  'JobName',
];

function stateOf(state: string): SchedulerJob['state'] {
  if (/^(PENDING|REQUEUE|RESV_DEL_HOLD)/.test(state)) return 'queued';
  // A completing or suspended job still holds its GPUs.
  const holdsNodes = /^(RUNNING|COMPLETING|CONFIGURING|SUSPENDED|STOPPED|SIGNALING|RESIZING|STAGE_OUT)/;
  return holdsNodes.test(state) ? 'running' : 'finished';
}

/** sacct prints `code:signal`, and squeue a wait status or the same. A signal reads as it does in a shell. */
function exitCodeOf(text = ''): number {
  const [code = 0, signal = 0] = text.includes(':')
    ? text.split(':').map(Number)
    : [Number(text) >> 8, Number(text) & 0x7f];
  return signal > 0 ? 128 + signal : code;
}

function toJob(row: Row): SchedulerJob {
  const { State = '', NodeList = '', Reason = 'None' } = row;
  const state = stateOf(State);
  const finished = state === 'finished';
  const resources = [row['tres-per-node'], row['tres-alloc'], row.AllocTRES].join(',');
  return {
    id: row.JobID ?? row.JobIDRaw ?? '',
    name: row.Name ?? row.JobName ?? '',
    user: row.UserName ?? row.User ?? '',
    state,
    nodes: /^($|None assigned|\()/.test(NodeList) ? [] : expandHostList(NodeList),
    mpsRequested: /\bmps[:=]/.test(resources),
    startedAt: state === 'queued' ? undefined : readTime(row.StartTime ?? row.Start),
    endedAt: finished ? readTime(row.EndTime ?? row.End) : undefined,
    exitCode: finished ? exitCodeOf(row.exit_code ?? row.ExitCode) : undefined,
    note: finished || Reason === 'None' ? State : Reason,
  };
}

/** `squeue` or `sacct`, printed with these columns. A line break in a job's name starts no job. */
export function readSlurmJobs(output: string, columns: readonly string[]): SchedulerJob[] {
  return readTable(output, columns)
    .filter((row) => isJobId(row.JobID ?? row.JobIDRaw ?? '') && /^[A-Z_]+\b/.test(row.State ?? ''))
    .map(toJob);
}
