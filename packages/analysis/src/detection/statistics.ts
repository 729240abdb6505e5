import { median, medianAbsoluteDeviation, probit, quantile } from 'simple-statistics';

/** A percentage as a difference of slowness, which is a logarithm. */
export function slownessOfPercent(percent: number): number {
  return Math.log1p(percent / 100);
}

/** The standard deviation of the well-behaved part, from the MAD. */
export function robustSpread(values: number[]): number {
  return 1.4826 * medianAbsoluteDeviation(values);
}

/** The standard deviation that residuals around zero would have, going by the given share of them. */
export function spreadOfResiduals(residuals: readonly number[], share: number): number {
  if (residuals.length === 0) return 0;
  return quantile(residuals.map(Math.abs), share) / probit((1 + share) / 2);
}

/** A spread from few values is often too small, so a limit built on it is widened. */
export function smallSampleFactor(count: number): number {
  return 1 + 6 / Math.max(count, 1);
}

/** Medians of consecutive blocks. A short remainder is left out, unless it is all there is. */
export function blockMedians(values: readonly number[], size: number): number[] {
  const medians = [median(values.slice(0, size))];
  for (let end = 2 * size; end <= values.length; end += size)
    medians.push(median(values.slice(end - size, end)));
  return medians;
}

/** The lowest median of three neighbours. */
export function bestOfThree(values: readonly number[]): number {
  let best = Infinity;
  for (let middle = 1; middle < values.length - 1; middle++) {
    const [a, b, c] = [values[middle - 1] ?? 0, values[middle] ?? 0, values[middle + 1] ?? 0];
    best = Math.min(best, Math.max(a, b), Math.max(a, c), Math.max(b, c));
  }
  return best;
}
