import { setImmediate as nextTurn } from 'node:timers/promises';
import { chunksOf, groupBy } from '@gpuvitals/common';
import type { Run } from '@gpuvitals/protocol';
import type { Database } from 'better-sqlite3';
import { prepared } from '../../base/database/prepared.ts';
import { readRunsBySeq } from '../../store/runs/read.ts';
import type { MeasurementRow } from '../../store/runs/rows.ts';

export interface PendingRun {
  seq: number;
  run: Run;
  /** In the order of the run's measurements. */
  rows: MeasurementRow[];
}

const RUNS_PER_TURN = 100;
const LISTED = 'IN (SELECT value FROM json_each(?))';

function readListed(db: Database, seqs: readonly number[]): PendingRun[] {
  const list = JSON.stringify(seqs);
  const rows = prepared<MeasurementRow>(
    db,
    `SELECT * FROM Measurement WHERE runSeq ${LISTED} ORDER BY runSeq, position`,
  ).all(list);
  const rowsOf = groupBy(rows, ({ runSeq }) => runSeq);
  const runs = readRunsBySeq(db, { where: `seq ${LISTED} ORDER BY seq`, values: [list] });
  return [...runs].map(([seq, run]) => ({ seq, run, rows: rowsOf.get(seq) ?? [] }));
}

/** The first `limit` runs that wait for a verdict, in order of arrival. */
export async function readPendingRuns(db: Database, limit: number): Promise<PendingRun[]> {
  const seqs = prepared<number>(db, 'SELECT seq FROM PendingRun ORDER BY seq LIMIT ?').pluck().all(limit);
  const pending: PendingRun[] = [];
  for (const some of chunksOf(seqs, RUNS_PER_TURN)) {
    if (pending.length > 0) await nextTurn();
    pending.push(...readListed(db, some));
  }
  return pending;
}
