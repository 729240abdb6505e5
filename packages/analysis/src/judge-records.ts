import { type NodeRecord, type Report, worstVerdict } from '@gpuvitals/protocol';
import { judgeRuns } from './judging/judge-runs.ts';
import type { AnalysisSettings } from './judging/settings.ts';

/** Judges all the evidence at once. Its findings are those still open at the end. */
export function judgeRecords(records: Iterable<NodeRecord>, settings: AnalysisSettings): Report {
  const evidence = [...records];
  const { runs, measurements, findings } = judgeRuns(
    evidence.flatMap((record) => (record.kind === 'run' ? [record.data] : [])),
    evidence.flatMap((record) => (record.kind === 'reading' ? [record.data] : [])),
    settings,
  );
  const isComplete = runs.every((run) => run.outcome === 'done' || run.notApplicable);
  const hasPassed = isComplete && runs.some((run) => run.verdict === 'pass');
  const verdict = worstVerdict([hasPassed ? 'pass' : 'unrated', ...findings.map((each) => each.verdict)]);
  return { verdict, runs, measurements, findings, errors: [] };
}
