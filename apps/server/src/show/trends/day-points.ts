import { fleetPoint } from '@gpuvitals/analysis';
import { chunksOf, groupBy } from '@gpuvitals/common';
import { DAY_MS, HOUR_MS, type TimeRange, type Trend } from '@gpuvitals/protocol';
import type { Database } from 'better-sqlite3';
import { median } from 'simple-statistics';
import { prepared } from '../../base/database/prepared.ts';
import { holderOf, type MeasurementRow, OWN_LABELS } from '../../store/runs/rows.ts';

/** What one line of a trend is of. */
export interface TrendMeasure {
  metric: string;
  /** As a layout's entries hold them. */
  labels: string;
  /** Null is the results that name no model. */
  model: string | null;
  simulated: boolean;
}

export type Entry = Pick<MeasurementRow, 'node' | 'gpu' | 'uuid' | 'labels'> & {
  layout: number;
  position: number;
};

/** A point's `timeMs` is the start of its step, counted from the start of its day. */
export type DayPoints = Trend['points'];

export const SUMMED_STEPS_MS = [HOUR_MS, 6 * HOUR_MS, DAY_MS] as const;

const ENTRIES = `
  SELECT layout, position, node, gpu, uuid, labels FROM LayoutEntry
  WHERE metric = @metric AND ${OWN_LABELS} = @labels AND model IS @model AND simulated = @simulated
    AND EXISTS (SELECT 1 FROM Run WHERE layout = LayoutEntry.layout AND timeMs BETWEEN @fromMs AND @toMs)`;

const RUNS = 'SELECT timeMs, measured FROM Run WHERE layout = ? AND timeMs >= ? AND timeMs < ?';

export function measureKey({ metric, labels, model, simulated }: TrendMeasure): string {
  return JSON.stringify([metric, labels, model, simulated]);
}

/** By layout, the entries of a measure that have results in a range. */
export function entriesOf(db: Database, measure: TrendMeasure, range: TimeRange): Map<number, Entry[]> {
  const entries = prepared<Entry>(db, ENTRIES).all({
    ...measure,
    ...range,
    simulated: Number(measure.simulated),
  });
  return groupBy(entries, ({ layout }) => layout);
}

/** One day of a measure from its runs: a list of points for each of `stepsMs`. */
export function pointsOfDay(
  db: Database,
  entries: Map<number, Entry[]>,
  dayMs: number,
  stepsMs: readonly number[],
): DayPoints[] {
  // Times and values in turn, since an object for each result of a large fleet's day would take 50 MB.
  const byGpu = new Map<string, number[]>();
  for (const [layout, own] of entries) {
    const runs = prepared<{ timeMs: number; measured: string }>(db, RUNS)
      .all(layout, dayMs, dayMs + DAY_MS)
      .map(({ timeMs, measured }) => ({ timeMs, values: JSON.parse(measured) as number[] }));
    for (const entry of own) {
      const results = runs.flatMap(({ timeMs, values }) => [
        timeMs - dayMs,
        values[entry.position] as number,
      ]);
      byGpu.set(holderOf(entry), results.concat(byGpu.get(holderOf(entry)) ?? []));
    }
  }
  return stepsMs.map((stepMs) => {
    const levels = new Map<number, number[]>();
    for (const results of byGpu.values()) {
      for (const [step, own] of groupBy(chunksOf(results, 2), ([sinceMs = 0]) =>
        Math.floor(sinceMs / stepMs),
      )) {
        const level = median(own.map(([, value = 0]) => value));
        if (!levels.get(step)?.push(level)) levels.set(step, [level]);
      }
    }
    return [...levels].sort(([a], [b]) => a - b).map(([step, own]) => fleetPoint(step * stepMs, own));
  });
}
