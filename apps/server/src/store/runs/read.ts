import { isoTime, type Measurement, type RunJudgement, type StoredRun } from '@gpuvitals/protocol';
import type { Database } from 'better-sqlite3';
import { inflate, JUDGEMENT_DICTIONARY, rawDictionary } from '../../base/database/packed-runs.ts';
import { prepared } from '../../base/database/prepared.ts';
import { type MeasurementRow, measurementOf } from './rows.ts';

/** What the Judgement table holds. `compared` is in the order of the run's measurements, with null where nothing could vouch for one. */
export interface StoredJudgement extends Omit<RunJudgement, 'verdict'> {
  compared?: ([expected: number, against: string] | null)[];
}

export interface RunSelection {
  /** A condition on the table Run, with any ORDER BY and LIMIT: `node = ? ORDER BY timeMs DESC LIMIT 5`. */
  where: string;
  values?: readonly unknown[];
  /** Leaves out `result` and `conditions`, which are most of the work. */
  withoutRaw?: boolean;
}

type OptionalColumn = 'contention' | 'job' | 'hook' | 'reason';

type RunRow = Pick<
  StoredRun,
  'id' | 'node' | 'probe' | 'outcome' | 'verdict' | 'recheck' | 'origin' | 'durationMs'
> &
  Record<
    'seq' | 'layout' | 'timeMs' | 'clockCorrectionMs' | 'receivedMs' | 'simulated' | 'isPending',
    number
  > &
  Record<OptionalColumn, string | number | null> & { measured: string; rest: string | null };

interface Layout {
  shared: Pick<StoredRun, 'variant' | 'gpus' | 'setup'>;
  entries: Measurement[];
  dictionary?: Buffer;
}

const COLUMNS = `seq, id, node, probe, layout, timeMs, clockCorrectionMs, receivedMs, outcome, verdict, recheck, simulated,
  origin, durationMs, contention, job, hook, reason, measured, rest,
  EXISTS (SELECT 1 FROM PendingRun p WHERE p.seq = Run.seq) AS isPending`;
const LAYOUT = 'SELECT variant, gpus, setup, dictionary FROM Layout WHERE id = ?';
const ENTRIES = `
  SELECT gpu, uuid, model, metric, labels, unit, 0 AS value FROM LayoutEntry WHERE layout = ? ORDER BY position`;

function readLayout(db: Database, id: number): Layout {
  const row = prepared<{ variant: string | null; gpus: string; setup: string; dictionary: Buffer | null }>(
    db,
    LAYOUT,
  ).get(id);
  if (!row) throw new Error(`The database lacks layout ${id}`);
  return {
    shared: {
      ...(row.variant !== null && { variant: row.variant }),
      gpus: JSON.parse(row.gpus),
      setup: JSON.parse(row.setup),
    },
    entries: prepared<MeasurementRow>(db, ENTRIES).all(id).map(measurementOf),
    dictionary: row.dictionary ? inflate(row.dictionary) : undefined,
  };
}

function unpack(
  db: Database,
  table: 'RawResult' | 'Judgement',
  seq: number,
  dictionary: Buffer,
): object | undefined {
  const row = prepared<{ packed: Buffer }>(db, `SELECT packed FROM ${table} WHERE seq = ?`).get(seq);
  return row && JSON.parse(inflate(row.packed, dictionary).toString());
}

function runOf(db: Database, row: RunRow, layout: Layout, withoutRaw: boolean): StoredRun {
  const { seq, timeMs, measured } = row;
  const { compared = [], ...why } = (unpack(db, 'Judgement', seq, JUDGEMENT_DICTIONARY) ??
    {}) as StoredJudgement;
  const values: number[] = JSON.parse(measured);
  const run: StoredRun = {
    id: row.id,
    probe: row.probe,
    node: row.node,
    time: isoTime(timeMs),
    nodeTime: isoTime(timeMs - row.clockCorrectionMs),
    receivedAt: isoTime(row.receivedMs),
    durationMs: row.durationMs,
    outcome: row.outcome,
    verdict: row.verdict,
    recheck: row.recheck,
    simulated: row.simulated === 1,
    origin: row.origin,
    problems: [],
    ...layout.shared,
    ...why,
    measurements: layout.entries.map((entry, position) => {
      const [expected, against] = compared[position] ?? [];
      return { ...entry, value: values[position], ...(against && { expected, against }) } as Measurement;
    }),
  };
  for (const name of ['contention', 'job', 'hook', 'reason'] as const)
    if (row[name] !== null) Object.assign(run, { [name]: row[name] });
  if (row.rest !== null) Object.assign(run, JSON.parse(row.rest));
  if (row.isPending) run.pending = true;
  if (withoutRaw || !layout.dictionary) return run;
  return Object.assign(
    run,
    unpack(db, 'RawResult', seq, rawDictionary(layout.dictionary, measured)) ?? { isRawResultRemoved: true },
  );
}

/** Whole runs by their `seq`, in the selection's order. Runs of one layout share its `gpus`, `setup` and labels. */
export function readRunsBySeq(
  db: Database,
  { where, values = [], withoutRaw = false }: RunSelection,
): Map<number, StoredRun> {
  const layouts = new Map<number, Layout>();
  const runs = new Map<number, StoredRun>();
  // A transaction, so that an import that is being undone cannot take a run away in parts.
  db.transaction(() => {
    for (const row of prepared<RunRow>(db, `SELECT ${COLUMNS} FROM Run WHERE ${where}`).all(...values)) {
      const layout = layouts.get(row.layout) ?? readLayout(db, row.layout);
      layouts.set(row.layout, layout);
      runs.set(row.seq, runOf(db, row, layout, withoutRaw));
    }
  })();
  return runs;
}

/** The one way to read whole runs. */
export function readRuns(db: Database, selection: RunSelection): StoredRun[] {
  return [...readRunsBySeq(db, selection).values()];
}
