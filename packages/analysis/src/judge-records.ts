import { type NodeRecord, type Report, worstVerdict } from '@gpuvitals/protocol';
import { judgeHealth } from './health/judge-health.ts';
import { judgeRuns } from './judging/judge-runs.ts';
import type { AnalysisSettings } from './judging/settings.ts';

/** Judges all the evidence at once. Its findings are those still open at the end. */
export function judgeRecords(records: Iterable<NodeRecord>, settings: AnalysisSettings): Report {
  const evidence = [...records];
  const readings = evidence.flatMap((record) => (record.kind === 'reading' ? [record.data] : []));
  const { runs, measurements, ...ofRuns } = judgeRuns(
    evidence.flatMap((record) => (record.kind === 'run' ? [record.data] : [])),
    readings,
    settings,
  );
  const hasPassive = runs.length < evidence.length;
  const findings = [...(hasPassive ? judgeHealth(evidence, settings) : []), ...ofRuns.findings];

  const isComplete = runs.every((run) => run.outcome === 'done' || run.notApplicable);
  const hasPassed =
    runs.some((run) => run.verdict === 'pass') || readings.some(({ gpus }) => gpus.length > 0);
  const verdict = worstVerdict([
    isComplete && hasPassed ? 'pass' : 'unrated',
    ...findings.map((each) => each.verdict),
  ]);
  return { verdict, runs, measurements, findings, errors: [] };
}
