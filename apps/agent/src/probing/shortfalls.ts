import { gpuName, gpuProblem, STUCK_PROBE } from '@gpuvitals/probes';
import { messageOf, type Outcome, type Problem, type Run } from '@gpuvitals/protocol';
import { ProbeSkipped, ProbeTimeout, StuckChild } from './errors.ts';
import type { TargetGpu } from './runner.ts';

/** A part of a probe that did not run: on these GPUs or, with none, in general. */
export interface Shortfall {
  error: unknown;
  gpus: readonly TargetGpu[];
}

const GRAVEST_FIRST: readonly Outcome[] = ['timeout', 'error', 'skipped'];

function outcomeOf({ error }: Shortfall): Outcome {
  if (error instanceof ProbeSkipped) return 'skipped';
  return error instanceof ProbeTimeout ? 'timeout' : 'error';
}

function explain(shortfalls: readonly Shortfall[]): string {
  const places = new Map<string, Set<string>>();
  for (const { error, gpus } of shortfalls) {
    const message = messageOf(error).replace(/\.$/, '');
    places.set(message, new Set([...(places.get(message) ?? []), ...gpus.map(gpuName)]));
  }
  const sentences = [...places].map(([message, names]) =>
    names.size === 0 ? `${message}.` : `${[...names].sort().join(', ')}: ${message}.`,
  );
  return sentences.join(' ').slice(0, 4096);
}

/** A run is done only if all of it ran. */
export function summarizeShortfalls(
  shortfalls: readonly Shortfall[],
): Pick<Run, 'outcome' | 'reason' | 'notApplicable'> {
  const outcome = GRAVEST_FIRST.find((each) => shortfalls.map(outcomeOf).includes(each));
  if (!outcome) return { outcome: 'done' };
  const notApplicable = shortfalls.every(({ error }) => error instanceof ProbeSkipped && error.notApplicable);
  return { outcome, reason: explain(shortfalls), ...(notApplicable && { notApplicable }) };
}

export function stuckProblems(shortfalls: readonly Shortfall[]): Problem[] {
  const problems = new Map<string | undefined, Problem>();
  for (const { error, gpus } of shortfalls) {
    if (!(error instanceof StuckChild)) continue;
    for (const gpu of gpus.length > 0 ? gpus : [{ index: null, uuid: undefined }]) {
      const message = `${error.message}: it is stuck in the driver${gpu.uuid ? ` on ${gpuName(gpu)}` : ''}.`;
      problems.set(gpu.uuid, gpuProblem(gpu, STUCK_PROBE, { verdict: 'fail', message }));
    }
  }
  return [...problems.values()];
}
