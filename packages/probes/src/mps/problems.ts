import type { FindingKind, MpsDaemon, Problem } from '@gpuvitals/protocol';
import { overlapOf } from './overlap.ts';
import type { MpsGpu, MpsResult } from './result.ts';
import { leftoverDaemons, MPS_STATUSES, mpsStatusOf } from './status.ts';

export const MPS_FINDINGS = {
  leftover: {
    code: 'mps.leftover',
    title: 'An MPS daemon was left behind',
    meaning:
      'An MPS control daemon runs that no job asked for or owns. Later jobs may attach to it unawares, or wait on it.',
    action:
      'Once it has no clients, stop it as its owner: echo quit | nvidia-cuda-mps-control, with its CUDA_MPS_PIPE_DIRECTORY set. Then check the job epilogue.',
  },
  'not-attached': {
    code: 'mps.not-attached',
    title: 'MPS was requested but is not in use',
    meaning: 'CUDA programs found no MPS daemon and silently ran without one, taking turns on the GPU.',
    action:
      'Check that the job prologue starts nvidia-cuda-mps-control, and that the job has the same CUDA_MPS_PIPE_DIRECTORY as the daemon.',
  },
  serialized: {
    code: 'mps.serialized',
    title: 'MPS clients take turns',
    meaning: 'The clients are attached to MPS, yet their kernels did not run at the same time.',
    action: "Read the daemon's server.log, restart the daemon between jobs, and recheck.",
  },
  unresponsive: {
    code: 'mps.unresponsive',
    title: 'The MPS daemon does not answer',
    meaning: 'The MPS daemon or its server is frozen. Every CUDA program that uses its pipe directory hangs.',
    action: 'End the clients, then the MPS server and control daemon, by their process ids, and recheck.',
  },
  unconfirmed: {
    code: 'mps.unconfirmed',
    title: 'An MPSTest pass shows no MPS server',
    meaning:
      'An imported MPSTest log says PASS, but found no MPS server on any GPU. That tool also passes when its test program is missing or exits at once.',
    action: 'Run gpuvitals-agent check mps in such a job.',
  },
} as const satisfies Record<string, FindingKind>;

function describeDaemon({ pid, user, job, pipeDirectory }: MpsDaemon): string {
  const owner = [user && `user ${user}`, job ? `job ${job}` : 'no job'].filter(Boolean).join(', ');
  return `Control daemon ${pid} (${owner}) uses ${pipeDirectory ?? 'an unknown pipe directory'}`;
}

function whyUnattached({ daemon, daemons = [], pipeDirectory }: MpsResult): string {
  if (daemon === undefined) return 'no MPS server was found';
  if (daemon === 'answering') return `the daemon at ${pipeDirectory} did not take them`;
  const elsewhere = daemons.find((each) => each.pipeDirectory && each.pipeDirectory !== pipeDirectory);
  return elsewhere
    ? `they look for the daemon in ${pipeDirectory}, and it uses ${elsewhere.pipeDirectory}`
    : `no daemon runs at ${pipeDirectory}`;
}

function problem(
  status: keyof typeof MPS_FINDINGS,
  result: MpsResult,
  message: string,
  gpu?: MpsGpu,
): Problem {
  const { code, action } = MPS_FINDINGS[status];
  const evidence = (result.daemons ?? []).slice(0, 50).map(describeDaemon);
  const { verdict } = MPS_STATUSES[status];
  return { gpu: gpu?.index ?? null, uuid: gpu?.uuid, code, verdict, message, action, evidence };
}

function gpuProblems(result: MpsResult, gpu: MpsGpu): Problem[] {
  const status = mpsStatusOf(result, gpu);
  if (status === 'not-attached') {
    const asked = result.source === 'private' ? 'A private MPS daemon was started' : 'MPS was requested';
    return [problem(status, result, `${asked}, but clients ran without it: ${whyUnattached(result)}.`, gpu)];
  }
  if (status === 'serialized') {
    const concurrency = overlapOf(gpu.clients)?.concurrency;
    const seen = concurrency ? `: ${concurrency.toFixed(2)} of ${gpu.clients.length} ran at once` : '';
    return [problem(status, result, `Clients attached to MPS, but took turns${seen}.`, gpu)];
  }
  if (status === 'unconfirmed') {
    return [problem(status, result, 'MPSTest says PASS, but it found no MPS server.', gpu)];
  }
  return [];
}

function frozenDaemon({ source, daemon, pipeDirectory, frozenPipeDirectory }: MpsResult): string | undefined {
  if (frozenPipeDirectory) return `The MPS daemon at ${frozenPipeDirectory}`;
  if (daemon !== 'unresponsive') return undefined;
  return source === 'private' ? 'A private MPS daemon' : `The MPS daemon at ${pipeDirectory}`;
}

/** A daemon serves the whole node, so what is wrong with it is said once, not for each GPU. */
export function mpsProblems(result: MpsResult): Problem[] {
  const problems = result.gpus.flatMap((gpu) => gpuProblems(result, gpu));
  const frozen = frozenDaemon(result);
  if (frozen) {
    return [
      ...problems,
      problem('unresponsive', result, `${frozen} does not answer, so its CUDA clients hang.`),
    ];
  }
  const leftovers = leftoverDaemons(result);
  if (leftovers.length > 0 || result.gpus.some((gpu) => mpsStatusOf(result, gpu) === 'leftover')) {
    const pids = leftovers.length > 0 ? ` (process ${leftovers.map(({ pid }) => pid).join(', ')})` : '';
    problems.push(problem('leftover', result, `An MPS daemon runs that no job asked for or owns${pids}.`));
  }
  return problems;
}
