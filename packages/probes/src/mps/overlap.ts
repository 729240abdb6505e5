import { sum } from 'simple-statistics';
import type { MpsClient } from './result.ts';

export interface Overlap {
  /** How many clients ran at once, while any ran: the sum of all slices over their union. */
  concurrency: number;
  /** How much of the time the clients had the GPU: their union over first start to last end. */
  share: number;
  isConcurrent: boolean;
}

const CONCURRENT_FRACTION = 0.75;

/** Undefined for fewer than two clients, which show nothing about overlap. */
export function overlapOf(clients: readonly MpsClient[]): Overlap | undefined {
  const slices = clients.flatMap((client) => client.slices).toSorted(([a], [b]) => a - b);
  const firstStartUs = slices[0]?.[0] ?? 0;
  let lastEndUs = firstStartUs;
  let unionUs = 0;
  for (const [startUs, endUs] of slices) {
    unionUs += Math.max(0, endUs - Math.max(startUs, lastEndUs));
    lastEndUs = Math.max(lastEndUs, endUs);
  }
  if (clients.length < 2 || unionUs === 0) return undefined;

  // Dividing by wall time instead would condemn a working daemon beside a busy outside process.
  const concurrency = sum(slices.map(([startUs, endUs]) => endUs - startUs)) / unionUs;
  return {
    concurrency,
    share: unionUs / (lastEndUs - firstStartUs),
    isConcurrent: concurrency >= CONCURRENT_FRACTION * clients.length,
  };
}
