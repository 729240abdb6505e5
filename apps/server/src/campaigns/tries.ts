import { groupBy, type Run, type Verdict } from '@gpuvitals/protocol';
import type { Transaction } from '../database/database.ts';
import { sqlTime } from '../database/sql-time.ts';
import type { RecheckTarget } from '../generated/client.ts';
import { keyOf } from '../rechecks/store.ts';

interface RunSummary extends Pick<Run, 'id' | 'probe' | 'outcome' | 'problems'> {
  verdict: Verdict;
  time: string;
  reason: string | null;
  notApplicable: boolean;
}

/** One node's part of one of a campaign's rechecks. */
export interface Try extends RecheckTarget {
  /** The recheck's place in the campaign, from 1. */
  round: number;
  runs: RunSummary[];
}

interface RunRow extends Omit<RunSummary, 'notApplicable' | 'problems'> {
  problems: string;
  recheckId: string;
  node: string;
  notApplicable: bigint | null;
}

/** Oldest first. */
export async function loadTries(read: Transaction, campaign: string, sinceMs = 0): Promise<Try[]> {
  const rechecks = await read.recheck.findMany({
    where: { campaign, createdAt: { gte: new Date(sinceMs) } },
    select: { targets: true },
    orderBy: { createdAt: 'asc' },
  });
  const rows = await read.$queryRaw<RunRow[]>`
    SELECT r.id, r.recheck AS recheckId, r.node, r.probe, r.outcome, r.verdict, r.time || '' AS time,
           r.detail ->> 'reason' AS reason, r.detail ->> 'notApplicable' AS notApplicable,
           r.detail ->> 'problems' AS problems
    FROM Recheck c JOIN Run r ON r.recheck = c.id
    WHERE c.campaign = ${campaign} AND c.createdAt >= ${sqlTime(sinceMs)}`;
  const runs = groupBy(
    rows.map((row) => ({
      ...row,
      notApplicable: Boolean(row.notApplicable),
      problems: JSON.parse(row.problems),
    })),
    keyOf,
  );
  return rechecks.flatMap(({ targets }, index) =>
    targets.map((target) => ({ ...target, round: index + 1, runs: runs.get(keyOf(target)) ?? [] })),
  );
}

export function isUnfinished(each: Try): each is Try & { state: 'waiting' | 'running' } {
  return each.state === 'waiting' || each.state === 'running';
}
