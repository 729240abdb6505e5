import { median, quantile } from 'simple-statistics';
import type { JudgingSettings } from '../judging/settings.ts';
import { blockMedians, slownessOfPercent, smallSampleFactor, spreadOfResiduals } from './statistics.ts';

const BLOCK_RESULTS = 5;
const LEAST_PAST_RESULTS = 3;
const RECENT_RESULTS = 3;

/** How results scatter from run to run. */
export interface Noise {
  spread: number;
  /** How many results the spread rests on. */
  count: number;
}

function pastOf(values: readonly number[]): number[] {
  return values.slice(0, Math.max(LEAST_PAST_RESULTS, values.length - RECENT_RESULTS));
}

/**
 * The level that a GPU has shown it can hold: its first results, or its better quarter if it has improved
 * since. Worse results never move it, so a slow decline cannot become the baseline.
 */
export function baselineOf(values: readonly number[], pinned: readonly boolean[]): number | undefined {
  if (pinned.includes(true)) return median(values.filter((_, position) => pinned[position]));
  if (values.length <= LEAST_PAST_RESULTS) return undefined;
  const blocks = blockMedians(pastOf(values), BLOCK_RESULTS);
  return Math.min(blocks[0] ?? Infinity, quantile(blocks, 0.25));
}

/** From the differences between neighbours, which neither a step nor a drift inflates. */
export function ownNoise(values: readonly number[]): Noise {
  const past = pastOf(values);
  const differences = past.slice(1).map((value, position) => value - (past[position] ?? value));
  return { spread: spreadOfResiduals(differences, 0.7) / Math.SQRT2, count: differences.length };
}

/** The typical GPU's scatter about its own level. It includes slow wandering that all healthy GPUs show. */
export function typicalNoise(histories: readonly (readonly number[])[]): Noise | undefined {
  const pasts = histories.filter((values) => values.length > LEAST_PAST_RESULTS).map(pastOf);
  if (pasts.length === 0) return undefined;
  const spreads = pasts.map((past) => {
    const level = median(past);
    const residuals = past.map((value) => value - level);
    return spreadOfResiduals(residuals, 0.75) * Math.sqrt(past.length / (past.length - 1));
  });
  return { spread: median(spreads), count: pasts.reduce((sum, past) => sum + past.length - 1, 0) };
}

/** The smallest loss against the past that counts. A GPU's own noise is used only if it is clearly more. */
export function changeLimit(own: Noise, typical: Noise | undefined, settings: JudgingSettings): number {
  const isNoisier = typical && own.spread > typical.spread * (1.5 + 30 / own.count);
  const { spread, count } = typical && !isNoisier ? typical : own;
  const scatter = settings.deviations * spread * smallSampleFactor(count);
  return Math.max(slownessOfPercent(settings.leastChangePercent), scatter);
}

/** Whether a loss came at once, going by the results on each side of where it began. */
export function isStep(excess: readonly number[], onset: number): boolean {
  if (onset === 0) return true;
  const before = median(excess.slice(Math.max(0, onset - RECENT_RESULTS), onset));
  const after = median(excess.slice(onset, onset + RECENT_RESULTS));
  return after - before > median(excess.slice(onset).slice(-RECENT_RESULTS)) / 2;
}
