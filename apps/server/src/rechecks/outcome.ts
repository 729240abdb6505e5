import { type Finding, type Outcome, type Verdict, worstVerdict } from '@gpuvitals/protocol';

interface JudgedRun {
  probe: string;
  outcome: Outcome;
  verdict: Verdict;
  reason?: string | null;
  notApplicable?: boolean;
}

export interface CheckResult {
  result: Verdict | 'incomplete';
  /** What is wrong, a sentence each. */
  details: string[];
}

function describeUnfinished(runs: readonly JudgedRun[]): string[] {
  const byReason = new Map<string, string[]>();
  for (const { probe, outcome, reason } of runs) {
    byReason.set(reason ?? outcome, [...(byReason.get(reason ?? outcome) ?? []), probe]);
  }
  return [...byReason].map(([reason, probes]) => `${probes.join(', ')} did not finish: ${reason}`);
}

/** What a finished recheck and these open findings say of a node. A probe that could not run is never a pass. */
export function checkResultOf(runs: readonly JudgedRun[], findings: readonly Finding[]): CheckResult {
  const unfinished = runs.filter((run) => run.outcome !== 'done' && !run.notApplicable);
  const judged = runs.filter(({ verdict }) => verdict === 'fail' || verdict === 'warn');
  const verdict = worstVerdict([...runs, ...findings].map((each) => each.verdict));
  const details = [
    ...findings.map(({ message }) => message),
    ...judged.map((run) => `${run.probe} ${run.verdict === 'fail' ? 'failed' : 'gave a warning'}`),
    ...describeUnfinished(unfinished),
  ];
  const isIncomplete = unfinished.length > 0 || !runs.some(({ outcome }) => outcome === 'done');
  return {
    result: isIncomplete && verdict !== 'fail' && verdict !== 'warn' ? 'incomplete' : verdict,
    details,
  };
}
