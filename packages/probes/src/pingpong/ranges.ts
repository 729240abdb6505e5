import { z } from 'zod';
import { createLineFitter, lineFitSchema, type TimedSize } from './fit.ts';

/** Sizes that one line describes. MPI changes protocol, or the data outgrow a cache, between two ranges. */
export const protocolRangeSchema = lineFitSchema.extend({
  fromBytes: z.int().min(0),
  toBytes: z.int().min(0),
});
export type ProtocolRange = z.infer<typeof protocolRangeSchema>;

const LEAST_SIZES = 4;

/** A further range must save this much squared relative error: as much as four sizes that are each 10% off. */
const RANGE_COST = 0.04;

interface Split {
  cost: number;
  ranges: ProtocolRange[];
}

/** The fastest time of each size, in order: other work on the machine only ever adds time. */
function fastestBySize(points: readonly TimedSize[]): TimedSize[] {
  return points
    .filter(({ timeUs }) => timeUs > 0)
    .toSorted((a, b) => a.bytes - b.bytes || a.timeUs - b.timeUs)
    .filter((point, index, sorted) => point.bytes !== sorted[index - 1]?.bytes);
}

/**
 * Segmented least squares: the split with the least error plus a price for each range. Errors are
 * relative, or the megabyte sizes would decide everything. Empty for too few sizes.
 */
export function fitProtocolRanges(points: readonly TimedSize[]): ProtocolRange[] {
  const sizes = fastestBySize(points);
  // At index n, the best split of the first n sizes.
  const best: (Split | undefined)[] = [{ cost: 0, ranges: [] }];
  sizes.forEach((first, start) => {
    const before = best[start];
    if (!before) return;
    const fitter = createLineFitter();
    sizes.slice(start).forEach((last, offset) => {
      fitter.add(last, last.timeUs ** -2);
      const end = start + offset + 1;
      const cost = before.cost + fitter.residual() + RANGE_COST;
      if (end - start < LEAST_SIZES || cost >= (best[end]?.cost ?? Number.POSITIVE_INFINITY)) return;
      const range = { ...fitter.fit(), fromBytes: first.bytes, toBytes: last.bytes };
      best[end] = { cost, ranges: [...before.ranges, range] };
    });
  });
  return best[sizes.length]?.ranges ?? [];
}
