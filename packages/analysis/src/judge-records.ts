import {
  labelsKey,
  type NodeRecord,
  type Report,
  type ReportFinding,
  type ReportMeasurement,
  type Run,
  type Verdict,
  worstVerdict,
} from '@gpuvitals/protocol';
import { traitsOf } from './judging/metrics.ts';
import { breaksReference, createReferenceLookup } from './judging/references.ts';
import { openRunProblems } from './judging/run-problems.ts';
import type { AnalysisSettings } from './judging/settings.ts';
import { SHIPPED_REFERENCES } from './judging/shipped-references.ts';

function runVerdict(run: Run, measured: readonly ReportMeasurement[]): Verdict {
  const checksOnlyFunction = measured.every(({ metric, unit }) => traitsOf(metric, unit)?.role !== 'speed');
  const verdict = worstVerdict([
    checksOnlyFunction ? 'pass' : 'unrated',
    ...[...run.problems, ...measured].map((each) => each.verdict),
  ]);
  return verdict === 'pass' && run.outcome !== 'done' ? 'unrated' : verdict;
}

/** Judges all the evidence at once. Its findings are those still open at the end. */
export function judgeRecords(records: Iterable<NodeRecord>, settings: AnalysisSettings): Report {
  const runs = [...records]
    .flatMap((record) => (record.kind === 'run' ? [record.data] : []))
    .sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
  const configured = createReferenceLookup(settings.judging.references, settings.profiles);
  const shipped = createReferenceLookup(settings.judging.shippedReferences ? SHIPPED_REFERENCES : [], []);
  const slow = new Map<string, ReportFinding>();
  const report: Report = { verdict: 'unrated', runs: [], measurements: [], findings: [], errors: [] };

  for (const run of runs) {
    const { measurements, ...summary } = run;
    const { node, time } = run;
    const measured = measurements.map((measurement): ReportMeasurement => {
      const { gpu, uuid, metric, value, unit, labels } = measurement;
      const traits = traitsOf(metric, unit);
      const reference = configured(node, measurement) ?? shipped(node, measurement);
      const row = { ...measurement, node, time, run: run.id, expected: reference?.value };
      if (!traits || !reference) return { ...row, verdict: 'unrated' };
      const key = `${node} ${gpu} ${metric} ${labelsKey(labels)}`;
      slow.delete(key);
      if (!breaksReference(value, reference, traits.worse)) return { ...row, verdict: 'pass' };
      const { verdict } = reference;
      const message = `${traits.title} is ${value} ${unit}, against a reference of ${reference.value}.`;
      const action = 'Recheck the node.';
      slow.set(key, {
        node,
        gpu,
        uuid,
        time,
        code: 'slow.reference',
        subject: metric,
        verdict,
        message,
        action,
      });
      return { ...row, verdict };
    });
    report.measurements.push(...measured);
    report.runs.push({ ...summary, verdict: runVerdict(run, measured) });
  }

  report.findings = [...openRunProblems(runs), ...slow.values()];
  const isComplete = runs.every((run) => run.outcome === 'done' || run.notApplicable);
  const hasPassed = isComplete && report.runs.some((run) => run.verdict === 'pass');
  report.verdict = worstVerdict([
    hasPassed ? 'pass' : 'unrated',
    ...report.findings.map((each) => each.verdict),
  ]);
  return report;
}
