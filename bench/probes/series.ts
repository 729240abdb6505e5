import type { Report } from '@gpuvitals/protocol';
import { mean, median, sampleStandardDeviation } from 'simple-statistics';
import { figure, percent, type Row } from './row.ts';

/** A metric's value in each report. */
export function seriesOf(checks: readonly { report: Report }[], metric: string): number[] {
  return checks.map(({ report }) => {
    const found = report.measurements.find((measurement) => measurement.metric === metric);
    if (!found) throw new Error(`No ${metric} was measured`);
    return found.value;
  });
}

/** The number that the pattern's group finds in a peer's output. */
export function numberIn(output: string, pattern: RegExp): number {
  const value = Number(pattern.exec(output)?.[1]);
  if (!(value > 0)) throw new Error(`Nothing matches ${pattern} in:\n${output}`);
  return value;
}

/** The coefficient of variation. */
export const variation = (values: number[]): number => sampleStandardDeviation(values) / mean(values);

export interface Pairing {
  measure: string;
  unit: string;
  ours: number[];
  peer: number[];
  peerName: string;
}

/** Compares the medians. */
export function ratioRow(
  { measure, unit, ours, peer, peerName }: Pairing,
  target: string,
  meets: (ratio: number) => boolean,
): Row {
  const ratio = median(ours) / median(peer);
  return {
    measure,
    ours: figure(median(ours), unit),
    peer: `${peerName} ${figure(median(peer), unit)}`,
    result: percent(ratio),
    target,
    met: meets(ratio),
  };
}

export function steadierRow({ measure, ours, peer, peerName }: Pairing): Row {
  return {
    measure: `${measure}, CV of ${ours.length} runs`,
    ours: percent(variation(ours), 2),
    peer: `${peerName} ${percent(variation(peer), 2)}`,
    result: '',
    target: "the peer's or less",
    met: variation(ours) <= variation(peer),
  };
}
