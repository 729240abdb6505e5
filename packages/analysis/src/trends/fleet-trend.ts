import { groupBy } from '@gpuvitals/common';
import type { Labels, Trend } from '@gpuvitals/protocol';
import { quantileSorted } from 'simple-statistics';
import { describeSetupChange } from '../detection/setup-changes.ts';

/** A point of the fleet's trend, from each GPU's median in one step of time. */
export function fleetPoint(timeMs: number, byGpu: readonly number[]): Trend['points'][number] {
  const levels = byGpu.toSorted((a, b) => a - b);
  const [low, middle, high] = [0.1, 0.5, 0.9].map((share) => quantileSorted(levels, share)) as [
    number,
    number,
    number,
  ];
  return { timeMs, median: middle, low, high, gpus: levels.length };
}

export interface SetupMove {
  node: string;
  timeMs: number;
  before: Labels;
  after: Labels;
}

const MOST_CHANGES = 20;

/** One mark for each change, however many nodes made it. Of too many, those that most nodes made are kept. */
export function markChanges(movesOldestFirst: readonly SetupMove[]): Trend['changes'] {
  const byChange = groupBy(movesOldestFirst, ({ before, after }) => describeSetupChange(before, after));
  byChange.delete('');
  return [...byChange]
    .map(([change, moves]) => ({
      change,
      timeMs: moves[0]?.timeMs ?? 0,
      nodes: new Set(moves.map(({ node }) => node)).size,
    }))
    .sort((a, b) => b.nodes - a.nodes)
    .slice(0, MOST_CHANGES)
    .sort((a, b) => a.timeMs - b.timeMs);
}
