import { mean } from 'simple-statistics';
import { isSweepBaseline, type SweepCell, type SweepResult } from './result.ts';

export interface RatedCell extends SweepCell {
  /** The mean over copies and rounds. Absent where a copy failed. */
  runtimeS?: number;
  /** Work done in a given time, against one copy at 100%. Absent too where that cell is. */
  gain?: number;
}

export function sweepRuntimeS({ roundsS, failure }: SweepCell): number | undefined {
  return failure === undefined && roundsS.length > 0 ? mean(roundsS.flat()) : undefined;
}

/** The apps, in the order in which they were given. */
export function sweepApps({ cells }: SweepResult): string[] {
  return [...new Set(cells.map(({ app }) => app))];
}

/** The percentages and the numbers of copies that occur, ascending. */
export function sweepAxes(cells: readonly SweepCell[]): { percents: number[]; clients: number[] } {
  const distinct = (numbers: number[]): number[] => [...new Set(numbers)].sort((a, b) => a - b);
  return {
    percents: distinct(cells.map(({ percent }) => percent)),
    clients: distinct(cells.map(({ clients }) => clients)),
  };
}

/** One app's cells, each with its gain: N × T(100%, 1) / T(cell). */
export function sweepGains({ cells }: SweepResult, app: string): RatedCell[] {
  const own = cells.filter((cell) => cell.app === app);
  const baseline = own.find(isSweepBaseline);
  const baselineS = baseline && sweepRuntimeS(baseline);
  return own.map((cell) => {
    const runtimeS = sweepRuntimeS(cell);
    return { ...cell, runtimeS, gain: baselineS && runtimeS && (cell.clients * baselineS) / runtimeS };
  });
}
