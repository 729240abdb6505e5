import type { FindingKind, Problem, Run } from '@gpuvitals/protocol';
import { warningOf } from '../findings/problem.ts';

const UNFINISHED: FindingKind = {
  code: 'probe.unfinished',
  title: 'A probe did not finish',
  meaning: 'Its newest run ended in an error or ran out of time, so what it tests is unknown.',
  action: 'Run `gpuvitals-agent doctor` on the node, then recheck it.',
};

export const RUN_FINDINGS: readonly FindingKind[] = [UNFINISHED];

/** A run's own problems or, where it broke off without naming any, that it did. */
export function problemsOfRun({ probe, outcome, reason, problems }: Run): Problem[] {
  if (problems.length > 0 || outcome === 'done' || outcome === 'skipped') return problems;
  const what = outcome === 'timeout' ? 'ran out of time' : 'ended in an error';
  const message = `The ${probe} probe ${what}${reason ? `: ${reason.slice(0, 1000)}` : '.'}`;
  return [{ ...warningOf(UNFINISHED, message), subject: probe }];
}
