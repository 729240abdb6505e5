import type { JobPlacement, Reservation } from '@gpuvitals/protocol';

export interface SchedulerNode {
  /** The short name, as everywhere else. */
  name: string;
  /** The name that the scheduler's own commands take. */
  host: string;
  /** In the scheduler's words: `offline,job-busy`, `mixed+drain`. */
  state: string;
  /** Taken out by someone: no new job starts, and running ones carry on. */
  offline: boolean;
  /** The scheduler cannot reach it, so what runs there is not known. */
  down: boolean;
  /** Some of it is allocated, whether or not the job's id could be read. */
  allocated: boolean;
  /** Held for a reservation, maintenance or power saving. */
  reserved: boolean;
  comment: string | null;
  jobs: string[];
  gpus: number;
  gpusInUse: number;
  /** All that PBS can give a job there. */
  cpus?: number;
  memoryMiB?: number;
  /** The PBS queue that the node is tied to. */
  queue?: string;
  /** The PBS vnode on which a forced job starts. */
  vnode?: string;
  /** The host and port of its PBS daemon. */
  mom?: string;
}

export interface SchedulerJob {
  id: string;
  name: string;
  user: string;
  state: 'queued' | 'running' | 'finished';
  nodes: string[];
  mpsRequested: boolean;
  startedAt?: Date;
  endedAt?: Date;
  exitCode?: number;
  /** Why it waits, or how it ended, in the scheduler's words. */
  note?: string;
  /** Its node has refused to start it so often that the scheduler tries no more. */
  isRefusedByNode?: boolean;
}

/** Its placement overrides the settings. */
export interface JobRequest extends JobPlacement {
  name: string;
  /** The job gets these nodes whole, and its command runs on the first. */
  nodes: readonly SchedulerNode[];
  /** A program and its arguments. No shell reads them. */
  command: readonly string[];
  walltimeS: number;
  /** Ask for MPS in the site's own way. */
  mps?: boolean;
  lowPriority?: boolean;
}

/** Every method throws a `SchedulerError` when the scheduler is absent, slow, unreadable or refuses. */
export interface Scheduler {
  readonly kind: 'pbs' | 'slurm' | 'simulated';
  nodes(): Promise<SchedulerNode[]>;
  /** Those that have not ended. */
  reservations(): Promise<Reservation[]>;
  /** Undefined for a job that the scheduler does not know, or has forgotten. */
  job(id: string): Promise<SchedulerJob | undefined>;
  /** Gives the job's id. */
  submit(request: JobRequest): Promise<string>;
  /** Starts a queued job on offline nodes. Absent where the scheduler cannot. */
  forceRun?(id: string, nodes: readonly SchedulerNode[]): Promise<void>;
  cancel(id: string): Promise<void>;
  /** A comment that is not ours stays as it is, so `node` must be freshly read. */
  setOffline(node: SchedulerNode, reason: string): Promise<void>;
  /** Clears the comment only if it is ours. */
  setOnline(node: SchedulerNode): Promise<void>;
}

/** A real scheduler, which can also be asked what this account may do. Asking changes nothing. */
export interface ClusterScheduler extends Scheduler {
  /** The commands that it needs on `PATH`. */
  readonly programs: readonly string[];
  /** Throws the refusal that `setOffline` and `setOnline` would meet for lack of rights. */
  assertOperator(): Promise<void>;
  /** Throws if `submit` would be refused, as far as can be told. Else it says what was found. */
  trySubmit(request: JobRequest): Promise<string>;
}

/** Both schedulers check the caller's rights before they look for the node. */
export const NO_SUCH_NODE = 'gpuvitals-doctor-no-such-node';

export const JOB_NAME = 'gpuvitals';

/** Nobody's job holds any of it. A node can be `free` in PBS's words and not empty. */
export function isEmpty(node: SchedulerNode): boolean {
  return !node.allocated && node.jobs.length === 0;
}

/** A job pinned to it could start now. */
export function isIdle(node: SchedulerNode): boolean {
  return isEmpty(node) && !node.offline && !node.down && !node.reserved;
}
