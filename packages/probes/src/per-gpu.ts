import type { FindingKind, Labels, Measurement, ProbedGpu, Problem } from '@gpuvitals/protocol';
import type { MetricDefinition } from './definition.ts';

/** For sentences: "GPU 2", or its UUID where the index is unknown. */
export function gpuName({ index, uuid }: ProbedGpu): string {
  return index === null ? (uuid ?? 'A GPU') : `GPU ${index}`;
}

export function measureGpu(
  { index, uuid, model }: ProbedGpu,
  { id, unit }: MetricDefinition,
  value: number,
  labels: Labels = {},
): Measurement {
  return { gpu: index, uuid, model, metric: id, value, unit, labels };
}

export function gpuProblem(
  { index, uuid }: ProbedGpu,
  { code, action }: FindingKind,
  details: Pick<Problem, 'verdict' | 'message'> & Partial<Problem>,
): Problem {
  return { gpu: index, uuid, code, action, ...details };
}
