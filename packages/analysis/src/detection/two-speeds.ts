import { median, quantileSorted } from 'simple-statistics';
import { robustSpread, slownessOfPercent } from './statistics.ts';

/** No healthy design differs by this much within one model. */
export const FAR_APART = slownessOfPercent(15);

const LEAST_GROUP_SIZE = 8;
/** A smaller part than this is a set of outliers, each to be named. */
const LEAST_SHARE = { near: 0.15, farSlower: 0.3 };
/** The groups' medians must be this many times their two spreads apart. One bell cut in two gives about 1.2. */
const LEAST_SEPARATION = 3;
const REFINEMENTS = 3;

/**
 * Healthy fleets can have two speeds (two board revisions, two kinds of cooling), and neither is an outlier.
 * Gives the slowness at which the slower group begins, or Infinity where there is one group.
 */
export function boundaryOfTwoSpeeds(levels: readonly number[]): number {
  const sorted = levels.toSorted((a, b) => a - b);
  const edge = LEAST_SHARE.near / 2;
  let centres = [quantileSorted(sorted, edge), quantileSorted(sorted, 1 - edge)] as const;
  for (let step = 1; ; step++) {
    const boundary = (centres[0] + centres[1]) / 2;
    const [faster, slower] = [
      sorted.filter((level) => level < boundary),
      sorted.filter((level) => level >= boundary),
    ];
    const smaller = Math.min(faster.length, slower.length);
    if (smaller < Math.max(LEAST_GROUP_SIZE, LEAST_SHARE.near * sorted.length)) return Infinity;
    centres = [median(faster), median(slower)];
    if (step < REFINEMENTS) continue;

    const distance = centres[1] - centres[0];
    if (distance > FAR_APART && slower.length < LEAST_SHARE.farSlower * sorted.length) return Infinity;
    return distance > LEAST_SEPARATION * (robustSpread(faster) + robustSpread(slower)) ? boundary : Infinity;
  }
}
