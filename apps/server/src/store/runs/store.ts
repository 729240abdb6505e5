import type { StoredRun } from '@gpuvitals/protocol';
import type { Core } from '../../base/core/core.ts';
import { readRuns } from './read.ts';
import { IS_OF_NODES_PROBE } from './rows.ts';

export interface RunQuery {
  node?: string;
  probe?: string;
  recheck?: string;
  fromMs?: number;
  toMs?: number;
  limit?: number;
  /** Leaves out `result` and `conditions`, which are most of the work. */
  withoutRaw?: boolean;
}

export interface Runs {
  /** Newest first. */
  list(query: RunQuery): Promise<StoredRun[]>;
  find(id: string): Promise<StoredRun | undefined>;
  /** For each probe its newest run and, where that was not done, the newest that was. Newest first. */
  latest(node: string): Promise<StoredRun[]>;
}

const NEWEST_FIRST = 'ORDER BY timeMs DESC, seq DESC';

export function createRuns({ db }: Core): Runs {
  return {
    async list({ node, probe, recheck, fromMs, toMs, limit = -1, withoutRaw }): Promise<StoredRun[]> {
      const given = Object.entries({
        ...(node !== undefined && probe !== undefined
          ? { [IS_OF_NODES_PROBE]: [node, probe] }
          : { 'node = ?': node, 'probe = ?': probe }),
        'recheck = ?': recheck,
        'timeMs >= ?': fromMs,
        'timeMs <= ?': toMs,
      }).filter(([, value]) => value !== undefined);
      const conditions = given.map(([condition]) => condition).join(' AND ') || 'true';
      // The plus keeps SQLite from walking a node's whole history in order, for the few runs of one recheck.
      const order = recheck === undefined ? NEWEST_FIRST : 'ORDER BY +timeMs DESC, seq DESC';
      const values = [...given.flatMap(([, value]) => value), limit];
      return readRuns(db.sqlite, { where: `${conditions} ${order} LIMIT ?`, values, withoutRaw });
    },
    find: async (id) => readRuns(db.sqlite, { where: 'id = ?', values: [id] })[0],
    latest: async (node) =>
      readRuns(db.sqlite, {
        where: `seq IN (SELECT runSeq FROM LatestRun WHERE node = ?) ${NEWEST_FIRST}`,
        values: [node],
      }),
  };
}
