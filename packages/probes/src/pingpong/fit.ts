import { z } from 'zod';

export const timedSizeSchema = z.object({
  bytes: z.int().min(0),
  /** Half a round trip. */
  timeUs: z.number().min(0),
});
export type TimedSize = z.infer<typeof timedSizeSchema>;

/** time = latency + usPerByte × bytes */
export const lineFitSchema = z.object({
  latencyUs: z.number(),
  usPerByte: z.number(),
  rSquared: z.number(),
});
export type LineFit = z.infer<typeof lineFitSchema>;

export interface LineFitter {
  add(point: TimedSize, weight: number): void;
  fit(): LineFit;
  /** The weighted sum of squared residuals. */
  residual(): number;
}

/** Weighted least squares, a point at a time. Sums about the running means keep 16 MiB sizes from cancelling. */
export function createLineFitter(): LineFitter {
  let totalWeight = 0;
  let meanBytes = 0;
  let meanUs = 0;
  let bytesSquares = 0;
  let products = 0;
  let timeSquares = 0;
  const slope = (): number => (bytesSquares > 0 ? products / bytesSquares : 0);
  const residual = (): number => Math.max(0, timeSquares - slope() * products);
  return {
    add({ bytes, timeUs }, weight): void {
      const bytesStep = bytes - meanBytes;
      const timeStep = timeUs - meanUs;
      totalWeight += weight;
      meanBytes += (weight / totalWeight) * bytesStep;
      meanUs += (weight / totalWeight) * timeStep;
      bytesSquares += weight * bytesStep * (bytes - meanBytes);
      products += weight * bytesStep * (timeUs - meanUs);
      timeSquares += weight * timeStep * (timeUs - meanUs);
    },
    fit: () => ({
      latencyUs: meanUs - slope() * meanBytes,
      usPerByte: slope(),
      rSquared: timeSquares > 0 ? 1 - residual() / timeSquares : 0,
    }),
    residual,
  };
}

/** The ordinary least-squares line. */
export function fitLine(points: readonly TimedSize[]): LineFit {
  const fitter = createLineFitter();
  for (const point of points) fitter.add(point, 1);
  return fitter.fit();
}

export function fittedTimeUs({ latencyUs, usPerByte }: LineFit, bytes: number): number {
  return latencyUs + usPerByte * bytes;
}

/** Undefined where time does not grow with size. */
export function fittedBandwidthGBps({ usPerByte }: LineFit): number | undefined {
  return usPerByte > 0 ? 1e-3 / usPerByte : undefined;
}
