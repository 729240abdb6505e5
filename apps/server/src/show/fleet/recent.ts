import { findMetric, PROBES } from '@gpuvitals/probes';
import { MAIN_METRICS } from '@gpuvitals/protocol';
import type { Database } from 'better-sqlite3';
import { prepared } from '../../base/database/prepared.ts';

/** As many results as a sparkline draws. */
const TREND_RUNS = 12;

/** The end of a condition on Run: the last runs of one node, probe and variant that were done. */
export const LAST_RUNS = `
  layout IN (SELECT id FROM Layout WHERE node = ? AND probe = ? AND variant IS ?) AND outcome = 'done'
  ORDER BY timeMs DESC LIMIT ${TREND_RUNS}`;

const RECENT = `
  SELECT min(r.measured ->> e.position) AS lower, max(r.measured ->> e.position) AS higher
  FROM (SELECT seq, layout, timeMs, measured FROM Run WHERE ${LAST_RUNS}) r
    CROSS JOIN LayoutEntry e ON e.layout = r.layout AND +e.metric = ?
  GROUP BY r.seq ORDER BY r.timeMs`;

/** For each main metric, a node's worst value in each of its last runs, oldest first. */
export function readRecentValues(db: Database, node: string): Record<string, number[]> {
  const select = prepared<Record<'higher' | 'lower', number>>(db, RECENT);
  return Object.fromEntries(
    MAIN_METRICS.map((metric) => {
      const probe = PROBES.find(({ metrics }) => metrics.some(({ id }) => id === metric));
      const worse = findMetric(metric)?.worse ?? 'lower';
      return [metric, select.all(node, probe?.id, null, metric).map((row) => row[worse])];
    }),
  );
}
