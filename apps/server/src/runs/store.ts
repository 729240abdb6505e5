import { judgeRecords } from '@gpuvitals/analysis';
import type { Run, StoredRun, Verdict } from '@gpuvitals/protocol';
import type { Measurement as MeasurementRow, Prisma, Run as RunRow } from '../generated/client.ts';
import { measurementOf } from '../judging/rows.ts';
import type { Needs } from '../services.ts';
import { saveRuns } from './save.ts';

export interface RunQuery {
  node?: string;
  probe?: string;
  recheck?: string;
  fromMs?: number;
  toMs?: number;
  limit?: number;
}

export interface Runs {
  /** Newest first. */
  list(query: RunQuery): Promise<StoredRun[]>;
  find(id: string): Promise<StoredRun | undefined>;
  /** For each probe its newest run and, where that was not done, the newest that was. Newest first. */
  latest(node: string): Promise<StoredRun[]>;
}

function storedRunOf({ seq: _, detail, ...row }: RunRow & { measurements: MeasurementRow[] }): StoredRun {
  return {
    ...(detail as object),
    ...row,
    time: row.time.toISOString(),
    nodeTime: row.nodeTime.toISOString(),
    receivedAt: row.receivedAt.toISOString(),
    measurements: row.measurements.sort((a, b) => a.id - b.id).map(measurementOf),
  } as StoredRun;
}

const dateOf = (timeMs: number | undefined): Date | undefined =>
  timeMs === undefined ? undefined : new Date(timeMs);

export function createRuns({ db, config, ingest }: Needs<'ingest'>): Runs {
  function verdictOf(run: Run): Verdict {
    return judgeRecords([{ kind: 'run', data: run }], config).runs[0]?.verdict ?? 'unrated';
  }

  async function select(where: Prisma.RunWhereInput, limit?: number): Promise<StoredRun[]> {
    const rows = await db.read.run.findMany({
      where,
      // Not ordered here: Prisma could then not split its query, which fails from 999 runs on.
      include: { measurements: true },
      orderBy: [{ time: 'desc' }, { seq: 'desc' }],
      take: limit,
    });
    return rows.map(storedRunOf);
  }

  ingest.inTransaction('run', (tx, runs, arrival) => saveRuns(tx, runs, arrival, verdictOf));

  return {
    list: ({ node, probe, recheck, fromMs, toMs, limit }) =>
      select({ node, probe, recheck, time: { gte: dateOf(fromMs), lte: dateOf(toMs) } }, limit),
    find: async (id) => (await select({ id }))[0],
    async latest(node): Promise<StoredRun[]> {
      const rows = await db.read.latestRun.findMany({ where: { node }, select: { runSeq: true } });
      return select({ seq: { in: rows.map(({ runSeq }) => runSeq) } });
    },
  };
}
