import { findProbe } from '@gpuvitals/probes';
import {
  faultEventSchema,
  measurementSchema,
  type Problem,
  readingSchema,
  reportFindingSchema,
  runSchema,
  shortNodeName,
} from '@gpuvitals/protocol';
import { z } from 'zod';
import { addAsRuns } from '../history/runs.ts';
import type { Evidence, Origin } from '../read/evidence.ts';
import { quote } from '../read/file-state.ts';
import type { JsonKind } from './format.ts';

// Only the fields that every release prints are required.
const reportSchema = z.object({
  runs: z.array(runSchema.partial().required({ probe: true, node: true, outcome: true })).default([]),
  measurements: z.array(
    measurementSchema.extend({
      labels: measurementSchema.shape.labels.default({}),
      node: runSchema.shape.node,
      time: runSchema.shape.time.optional(),
      run: z.string().optional(),
      simulated: z.boolean().optional(),
    }),
  ),
  findings: z.array(reportFindingSchema).default([]),
  readings: z.array(readingSchema).default([]),
  events: z.array(faultEventSchema).default([]),
  errors: z.array(z.string()).default([]),
});
type SavedReport = z.infer<typeof reportSchema>;
type SavedRun = SavedReport['runs'][number];
type SavedMeasurement = SavedReport['measurements'][number];

/** Findings that judging will not raise again, since their evidence is not in the report. */
function unbackedFindings({
  runs,
  findings,
  readings,
  events,
  measurements,
}: SavedReport): Map<string, Problem[]> {
  const watched = new Set([...readings, ...events].map(({ node }) => node));
  const metrics = new Set(measurements.map(({ metric }) => metric));
  const raised = new Set(
    runs.flatMap(({ node, problems = [] }) => problems.map(({ code }) => `${node} ${code}`)),
  );
  const byNode = new Map<string, Problem[]>();
  for (const { node, time: _time, ...problem } of findings) {
    const isOfSpeed = metrics.has(problem.subject?.split(' ')[0] ?? '');
    if (node === null || isOfSpeed || watched.has(node) || raised.has(`${node} ${problem.code}`)) continue;
    byNode.set(node, [...(byNode.get(node) ?? []), problem]);
  }
  return byNode;
}

function addRuns(report: SavedReport, origin: Origin, evidence: Evidence): void {
  const originOf = ({ node, time }: { node: string; time?: string }): Origin => ({
    ...origin,
    node: shortNodeName(node),
    timeMs: time ? Date.parse(time) : origin.timeMs,
  });
  const runOf = new Map<string | undefined, SavedRun>();
  for (const run of report.runs) {
    if (run.id) runOf.set(run.id, run);
    else for (const { id } of findProbe(run.probe)?.metrics ?? []) runOf.set(`${run.node} ${id}`, run);
  }
  const measured = new Map<SavedRun | undefined, SavedMeasurement[]>();
  for (const measurement of report.measurements) {
    const run = runOf.get(measurement.run) ?? runOf.get(`${measurement.node} ${measurement.metric}`);
    if (!measured.get(run)?.push(measurement)) measured.set(run, [measurement]);
  }

  const unbacked = unbackedFindings(report);
  const lastRuns = new Map(report.runs.map((run) => [run.node, run]));
  for (const run of report.runs) {
    const { node, time: _time, problems = [], ...rest } = run;
    const carried = (lastRuns.get(node) === run && unbacked.get(node)) || [];
    evidence.addRun(originOf(run), {
      ...rest,
      measurements: measured.get(run) ?? [],
      problems: [...problems, ...carried],
    });
  }
  for (const [node, problems] of unbacked) {
    if (!lastRuns.has(node)) evidence.addRun(originOf({ node }), { probe: 'report', problems });
  }
  const loose = measured.get(undefined) ?? [];
  addAsRuns(
    loose.map((each) => ({
      origin: originOf(each),
      simulated: each.simulated || undefined,
      measurement: each,
    })),
    evidence,
  );
}

/** What `check --json` and `inspect --json` print. Its runs keep their ids, and its verdicts are made anew. */
export const ownReport: JsonKind = {
  title: 'gpuvitals JSON',
  mark: /"measurements"\s*:\s*\[|"runs"\s*:\s*\[\s*\{[^}]{0,400}"probe"/,
  read(document, origin, evidence): void {
    const { data: report, error } = reportSchema.safeParse(document);
    if (error) {
      for (const { path, message } of error.issues)
        evidence.error(`${path.join('.')}: ${message}`, origin.line);
      return;
    }
    for (const text of report.errors) evidence.note(`the report itself had an error: ${quote(text)}`);
    addRuns(report, origin, evidence);
    for (const data of report.readings) evidence.add({ kind: 'reading', data }, origin.line);
    for (const data of report.events) evidence.add({ kind: 'event', data }, origin.line);
  },
};
