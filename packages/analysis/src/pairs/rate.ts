export type Pair = readonly [string, string];

export interface PairResult {
  round: number;
  nodes: Pair;
  /** `broken` ran and did not work. `untested` never ran, which says nothing about either end. */
  outcome: 'measured' | 'broken' | 'untested';
  latencyUs?: number;
  bandwidthGBps?: number;
  /** A reference has already failed it, which holds even when every pair is as slow. */
  failsReference?: boolean;
  /** Why it was not measured. */
  detail?: string;
}

export type PairRating = 'good' | 'slow' | 'broken' | 'untested' | 'unrated';

export interface RatedPair extends PairResult {
  rating: PairRating;
}

export interface PairBaseline {
  latencyUs?: number;
  bandwidthGBps?: number;
}

/** How much worse than the usual pair a slow one is. */
export interface PairLimits {
  latencyRatio: number;
  bandwidthRatio: number;
}

/** The better of two middle values, so that of two pairs the slow one is not half its own baseline. */
export function betterMedian(
  values: readonly (number | undefined)[],
  better: 'lower' | 'higher',
): number | undefined {
  const known = values.filter((value): value is number => value !== undefined && value > 0);
  const bestFirst = known.sort((a, b) => (better === 'lower' ? a - b : b - a));
  return bestFirst.length < 2 ? undefined : bestFirst[(bestFirst.length - 1) >> 1];
}

/** The usual pair. Later rounds are full of suspects, so they count only where the first is too small. */
export function pairBaseline(results: readonly PairResult[]): PairBaseline {
  const measured = results.filter(({ outcome }) => outcome === 'measured');
  const firstRound = measured.filter(({ round }) => round === 1);
  const sample = firstRound.length >= 2 ? firstRound : measured;
  return {
    latencyUs: betterMedian(
      sample.map(({ latencyUs }) => latencyUs),
      'lower',
    ),
    bandwidthGBps: betterMedian(
      sample.map(({ bandwidthGBps }) => bandwidthGBps),
      'higher',
    ),
  };
}

/** Undefined where the figure, or the usual pair's, is missing. */
export function isSlowerThanUsual(
  figure: keyof PairBaseline,
  own: PairBaseline,
  usual: PairBaseline,
  limits: PairLimits,
): boolean | undefined {
  const [value, expected] = [own[figure], usual[figure]];
  if (!value || !expected) return undefined;
  return figure === 'latencyUs'
    ? value > expected * limits.latencyRatio
    : value < expected * limits.bandwidthRatio;
}

function rate(result: PairResult, usual: PairBaseline, limits: PairLimits): PairRating {
  if (result.outcome !== 'measured') return result.outcome;
  if (result.failsReference) return 'slow';
  const comparisons = (['latencyUs', 'bandwidthGBps'] as const).map((figure) =>
    isSlowerThanUsual(figure, result, usual, limits),
  );
  if (comparisons.includes(true)) return 'slow';
  return comparisons.includes(false) ? 'good' : 'unrated';
}

export function ratePairs(results: readonly PairResult[], limits: PairLimits): RatedPair[] {
  const usual = pairBaseline(results);
  return results.map((result) => ({ ...result, rating: rate(result, usual, limits) }));
}

export function isBad({ rating }: Pick<RatedPair, 'rating'>): boolean {
  return rating === 'slow' || rating === 'broken';
}

export function partnerOf(node: string, { nodes: [first, second] }: PairResult): string {
  return node === first ? second : first;
}
