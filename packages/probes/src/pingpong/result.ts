import { nodeNameSchema, probedGpuSchema, textSchema } from '@gpuvitals/protocol';
import { z } from 'zod';
import {
  fitLine,
  fittedTimeUs,
  type LineFit,
  lineFitSchema,
  type TimedSize,
  timedSizeSchema,
} from './fit.ts';
import { fitProtocolRanges, type ProtocolRange, protocolRangeSchema } from './ranges.ts';

export const MAX_PINGPONG_SIZES = 512;
export const MAX_PINGPONG_PASSES = 10;

export const pingpongSizesSchema = z.enum(['classic', 'full']);
export const pingpongBuffersSchema = z.enum(['host', 'device']);

/** `classic` is 1,000 to 40,000 bytes. `full` is 0, then each power of two and the size halfway to the next, to 16 MiB. */
export function pingpongSizes(sizes: z.infer<typeof pingpongSizesSchema>): number[] {
  if (sizes === 'classic') return Array.from({ length: 40 }, (_, step) => 1000 * (step + 1));
  const powers = Array.from({ length: 23 }, (_, step) => 2 ** (step + 1));
  return [0, 1, ...powers.flatMap((bytes) => [bytes, bytes * 1.5]), 2 ** 24];
}

const passSchema = z.object({
  /** The line of this pass alone, which `fittedUs` lies on. */
  fit: lineFitSchema,
  points: z
    .array(timedSizeSchema.extend({ fittedUs: z.number() }))
    .min(2)
    .max(MAX_PINGPONG_SIZES),
});

/** Build one with `fitPingpong`. */
export const pingpongResultSchema = z.object({
  sizes: pingpongSizesSchema,
  buffers: pingpongBuffersSchema,
  /** The node of the second rank, where it is another. */
  peer: nodeNameSchema.optional(),
  /** The GPU that held the first rank's device buffer. */
  gpu: probedGpuSchema.optional(),
  roundTrips: z.int().min(1).optional(),
  clockResolutionS: z.number().min(0).optional(),
  /** Bytes that came back changed. A pong table does not say. */
  badBytes: z.int().min(0).optional(),
  passes: z.array(passSchema).min(1).max(MAX_PINGPONG_PASSES),
  /** One line through every point of every pass. */
  fit: lineFitSchema,
  ranges: z.array(protocolRangeSchema).max(MAX_PINGPONG_SIZES),
  /** Why `fit` is not to be taken at its word. */
  caveat: textSchema.optional(),
});
export type PingpongResult = z.infer<typeof pingpongResultSchema>;

export type PingpongDetails = Partial<Omit<PingpongResult, 'passes' | 'fit' | 'ranges' | 'caveat'>>;

const GOOD_FIT_R_SQUARED = 0.9;

function caveatOf({ latencyUs, usPerByte, rSquared }: LineFit, ranges: ProtocolRange[]): string | undefined {
  const faults = [
    rSquared < GOOD_FIT_R_SQUARED && `fits badly (R² ${rSquared.toFixed(2)})`,
    latencyUs < 0 && `gives a negative latency (${latencyUs.toFixed(2)} µs)`,
    usPerByte <= 0 && 'gives no bandwidth, since time does not grow with size',
  ].filter(Boolean);
  if (faults.length === 0) return undefined;
  const bends = ranges.slice(1, 9).map(({ fromBytes }) => fromBytes);
  const where = bends.length > 0 ? ` The times change course at ${bends.join(', ')} bytes.` : '';
  return `The line ${faults.join(' and ')}.${where}`;
}

/** The result for the times of each pass, whether measured, imported or simulated. */
export function fitPingpong(passes: readonly TimedSize[][], details: PingpongDetails = {}): PingpongResult {
  const fit = fitLine(passes.flat());
  const ranges = fitProtocolRanges(passes.flat());
  return {
    sizes: 'classic',
    buffers: 'host',
    ...details,
    passes: passes.map((points) => {
      const line = fitLine(points);
      return {
        fit: line,
        points: points.map((point) => ({ ...point, fittedUs: fittedTimeUs(line, point.bytes) })),
      };
    }),
    fit,
    ranges,
    caveat: caveatOf(fit, ranges),
  };
}
