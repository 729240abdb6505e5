import { type MetricDefinition, measureGpu } from '@gpuvitals/probes';
import type { Labels, Measurement, ProbedGpu } from '@gpuvitals/protocol';
import { plainNumber } from '../read/numbers.ts';
import { convert } from '../read/units.ts';

export const WHOLE_NODE: ProbedGpu = { index: null };

/** A figure in the tool's own unit, as a measurement in the metric's. */
export function measure(
  gpu: ProbedGpu,
  metric: MetricDefinition,
  value: number,
  unit: string,
  labels: Labels = {},
): Measurement {
  return measureGpu(gpu, metric, convert(value, unit, metric.unit), labels);
}

/** The numbers of a table's row, or undefined if any of its words is not one. */
export function numbersOf(text: string): number[] | undefined {
  const numbers = text.trim().split(/\s+/).map(plainNumber);
  return numbers.every((number) => number !== undefined) ? numbers : undefined;
}
