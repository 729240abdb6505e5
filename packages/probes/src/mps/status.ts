import type { MpsDaemon, Verdict } from '@gpuvitals/protocol';
import { overlapOf } from './overlap.ts';
import type { MpsGpu, MpsResult, MpsSource } from './result.ts';

export const MPS_STATUSES = {
  working: { title: 'working', verdict: 'pass' },
  off: { title: 'off', verdict: 'pass' },
  untested: { title: 'not tested', verdict: 'unrated' },
  leftover: { title: 'left over', verdict: 'warn' },
  unconfirmed: { title: 'unconfirmed', verdict: 'warn' },
  'not-attached': { title: 'not attached', verdict: 'fail' },
  serialized: { title: 'serialized', verdict: 'fail' },
  unresponsive: { title: 'unresponsive', verdict: 'fail' },
} as const satisfies Record<string, { title: string; verdict: Verdict }>;
export type MpsStatus = keyof typeof MPS_STATUSES;

export const MPS_SOURCE_TITLES: Record<MpsSource, string> = {
  job: 'as a job finds it',
  private: 'with a private daemon',
};

export interface MpsEvidence {
  /** Every client ran under MPS. */
  attached: boolean;
  concurrent: boolean;
}

/** What the clients of one GPU showed, whatever was requested. */
export function mpsEvidenceOf({ clients, reported }: MpsGpu): MpsEvidence {
  if (reported) return { attached: reported.serverFound, concurrent: reported.passed };
  return {
    attached: clients.length > 0 && clients.every((client) => client.attached),
    concurrent: overlapOf(clients)?.isConcurrent ?? false,
  };
}

/** A job that asked for MPS owns the daemon that the site started for it, though outside the job's processes. */
export function leftoverDaemons({ source, requested, daemons = [] }: MpsResult): MpsDaemon[] {
  if (source === 'job' && requested) return [];
  return daemons.filter((daemon) => daemon.job === undefined);
}

function isAttached(result: MpsResult, gpu: MpsGpu): boolean {
  // MPSTest looks for the server before it starts that GPU's clients, and the first client starts the server.
  if (gpu.reported?.passed) return result.gpus.some((each) => each.reported?.serverFound);
  return mpsEvidenceOf(gpu).attached;
}

/** The verdict table: what was requested against what one GPU showed. */
export function mpsStatusOf(result: MpsResult, gpu: MpsGpu): MpsStatus {
  if (result.daemon === 'unresponsive') return 'unresponsive';
  if (gpu.clients.length === 0 && !gpu.reported) return 'untested';
  const attached = isAttached(result, gpu);
  const { concurrent } = mpsEvidenceOf(gpu);
  if (gpu.reported?.passed && !attached) return 'unconfirmed';

  const inUse = concurrent ? 'working' : 'serialized';
  if (result.requested) return attached ? inUse : 'not-attached';

  const ownedByJob = result.daemons?.some(
    (daemon) => daemon.job !== undefined && daemon.pipeDirectory === result.pipeDirectory,
  );
  if (ownedByJob && attached) return inUse;
  const foundDaemon = attached || (result.daemon === 'answering' && !ownedByJob);
  return foundDaemon || leftoverDaemons(result).length > 0 ? 'leftover' : 'off';
}
