import { METRICS } from '@gpuvitals/probes';
import { type Finding, groupBy, type Outcome, type Verdict, worstVerdict } from '@gpuvitals/protocol';
import type { Needs } from '../services.ts';

const SPEED_METRICS = METRICS.filter(({ role }) => role === 'speed').map(({ id }) => id);

interface JudgedRun {
  id: string;
  probe: string;
  outcome: Outcome;
  verdict: Verdict;
  reason?: string | null;
  notApplicable?: boolean;
  problems: readonly { message: string }[];
}

export interface CheckResult {
  result: Verdict | 'incomplete';
  /** What is wrong, a sentence each. */
  details: string[];
}

/**
 * Judging leaves a slow result unrated until a rerun confirms it. That must not pass for a result with
 * nothing to compare with. Call this after `judging.catchUp()`.
 */
export async function unconfirmedRuns(
  { db, judging }: Needs<'judging'>,
  runs: readonly JudgedRun[],
): Promise<Set<string>> {
  const unrated = runs.filter(({ outcome, verdict }) => outcome === 'done' && verdict === 'unrated');
  const measurements = await db.read.$queryRaw<
    { id: string; node: string; metric: string; labels: string }[]
  >`
    SELECT r.id, m.node, m.metric, m.labels FROM Run r JOIN Measurement m ON m.runSeq = r.seq
    WHERE r.id IN (SELECT value FROM json_each(${JSON.stringify(unrated.map(({ id }) => id))}))
      AND m.metric IN (SELECT value FROM json_each(${JSON.stringify(SPEED_METRICS)}))`;
  const comparable = measurements.filter((each) =>
    judging.bandOf({ ...each, labels: JSON.parse(each.labels) }),
  );
  return new Set(comparable.map(({ id }) => id));
}

function describeJudged({ probe, verdict, problems }: JudgedRun): string[] {
  if (problems.length > 0) return problems.map(({ message }) => message);
  return [`${probe} ${verdict === 'fail' ? 'failed' : 'gave a warning'}: it was slow`];
}

function describeUnfinished(runs: readonly JudgedRun[]): string[] {
  return [...groupBy(runs, ({ reason, outcome }) => reason ?? outcome)].map(
    ([reason, alike]) => `${alike.map(({ probe }) => probe).join(', ')} did not finish: ${reason}`,
  );
}

/** What a finished recheck and these open findings say of a node. A probe that could not run is never a pass. */
export function checkResultOf(
  runs: readonly JudgedRun[],
  findings: readonly Finding[],
  unconfirmed: ReadonlySet<string>,
): CheckResult {
  const slowOnce = runs.filter(({ id }) => unconfirmed.has(id));
  const unfinished = runs.filter((run) => run.outcome !== 'done' && !run.notApplicable);
  const judged = runs.filter(({ verdict }) => verdict === 'fail' || verdict === 'warn');
  const verdict = worstVerdict([
    slowOnce.length > 0 ? 'warn' : 'unrated',
    ...[...runs, ...findings].map((each) => each.verdict),
  ]);
  const details = [
    ...findings.map(({ message }) => message),
    ...judged.flatMap(describeJudged),
    ...slowOnce.map(({ probe }) => `${probe} was slow in this one run`),
    ...describeUnfinished(unfinished),
  ];
  const isIncomplete = unfinished.length > 0 || !runs.some(({ outcome }) => outcome === 'done');
  return {
    result: isIncomplete && verdict !== 'fail' && verdict !== 'warn' ? 'incomplete' : verdict,
    details: [...new Set(details)],
  };
}
