import {
  expandHostList,
  type HookNode,
  type HookRollout,
  isoTime,
  type Run,
  type Verdict,
} from '@gpuvitals/protocol';
import type { Database } from 'better-sqlite3';
import type { Needs } from '../../base/core/core.ts';
import { prepared } from '../../base/database/prepared.ts';
import { sqlTime } from '../../base/database/sql-time.ts';
import type { Nodes } from '../../store/nodes/store.ts';

const ADVANCE = `
  INSERT INTO LatestHookRun (node, probe, run, time) VALUES (?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET run = excluded.run, time = excluded.time WHERE excluded.time >= time`;

/** Notes the newest run of each probe that a hook ran. */
export function saveHookRuns(db: Database, runs: readonly Run[]): void {
  for (const { node, probe, id, time } of runs.filter(({ hook }) => hook))
    prepared(db, ADVANCE).run(node, probe, id, sqlTime(time));
}

export interface Hooks {
  /** Each chosen node, and each other on which a hook has run. */
  rollout(): Promise<HookRollout>;
}

export function createHooks({ config, db, nodes }: Needs<{ nodes: Nodes }>): Hooks {
  const { nodes: hostList, suite, timeLimitS } = config.scheduler.hooks;
  const chosen = new Set(hostList ? expandHostList(hostList) : []);

  async function rollout(): Promise<HookRollout> {
    const ids = (await db.read.latestHookRun.findMany()).map(({ run }) => run);
    const rows = await db.read.run.findMany({ where: { id: { in: ids } } });
    const runsOf = new Map([...chosen].map((node): [string, HookNode['runs']] => [node, []]));
    for (const row of rows.sort((a, b) => b.timeMs - a.timeMs)) {
      const { hook, job, reason, durationMs } = row;
      const ending = { outcome: row.outcome as Run['outcome'], verdict: row.verdict as Verdict, reason };
      const run = {
        probe: row.probe,
        time: isoTime(row.timeMs),
        event: hook ?? '',
        job,
        durationMs,
        ...ending,
      };
      runsOf.set(row.node, [...(runsOf.get(row.node) ?? []), run]);
    }
    const listed = [...runsOf].map(([node, runs]) => {
      return { node, simulated: nodes.find(node)?.simulated ?? false, chosen: chosen.has(node), runs };
    });
    return { suite, timeLimitS, nodes: listed };
  }

  return { rollout };
}
