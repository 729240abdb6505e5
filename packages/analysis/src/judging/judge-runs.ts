import { findProbe } from '@gpuvitals/probes';
import {
  groupBy,
  type Measurement,
  type Reading,
  type Report,
  type ReportMeasurement,
  type Run,
  type Verdict,
} from '@gpuvitals/protocol';
import { assess } from '../detection/assess.ts';
import type { Standing } from '../detection/confirmation.ts';
import { rate, verdictOf } from '../detection/rating.ts';
import { type Sample, valueWithout } from '../detection/series.ts';
import { circumstancesOf } from './circumstances.ts';
import { describeFleetLosses, fleetFindings } from './fleet-findings.ts';
import { lookupsOf } from './lookups.ts';
import { traitsOf } from './metrics.ts';
import { openRunProblems } from './run-problems.ts';
import type { AnalysisSettings } from './settings.ts';
import { slowFindings } from './slow-findings.ts';

/** A history file has no column for a run's setup, so it may give these as labels. */
export const SETUP_LABELS = ['driver', 'cuda', 'mpi'];

export function toSample(
  measurement: Measurement,
  run: Pick<Run, 'id' | 'node' | 'setup' | 'simulated'> & { timeMs: number },
): Sample {
  const { gpu, uuid, model, metric, value, unit } = measurement;
  let { labels } = measurement;
  let { setup } = run;
  for (const name of SETUP_LABELS) {
    if (labels[name] === undefined) continue;
    const { [name]: version = '', ...others } = labels;
    setup = { ...setup, [name]: version };
    labels = others;
  }
  const { id, node, timeMs, simulated = false } = run;
  return {
    gpu,
    uuid,
    model,
    metric,
    value,
    unit,
    labels,
    setup,
    node,
    simulated,
    run: id,
    timeMs,
  };
}

/** Such a run passes by having no problem. Bare numbers from a file were checked by no probe. */
function checksOnlyFunction({ probe, measurements, result }: Run): boolean {
  if (measurements.length === 0) return true;
  const wasChecked = result !== undefined && findProbe(probe) !== undefined;
  return wasChecked && measurements.every(({ metric, unit }) => traitsOf(metric, unit)?.role === 'state');
}

/** A run's verdict, from its own problems and the standings of those of its results that were rated. */
export function runVerdict(
  { outcome, problems }: Pick<Run, 'outcome' | 'problems'>,
  standings: readonly Standing[],
): Verdict {
  const verdict = verdictOf([...standings, ...problems.map((problem) => problem.verdict)]);
  return verdict === 'pass' && outcome !== 'done' ? 'unrated' : verdict;
}

/** The part of a report that follows from runs. Readings serve only to find causes. */
export function judgeRuns(
  unsorted: readonly Run[],
  readings: readonly Reading[],
  settings: AnalysisSettings,
): Pick<Report, 'runs' | 'measurements' | 'findings'> {
  const timed = unsorted.map((run) => ({ run, timeMs: Date.parse(run.time) }));
  const runs = timed.sort((a, b) => a.timeMs - b.timeMs).map(({ run }) => run);
  const rows = new Map<Sample, ReportMeasurement>();
  const standingsOf = new Map(runs.map((run): [string, Standing[]] => [run.id, []]));
  for (const run of runs) {
    const { id, node, time, setup, simulated } = run;
    const origin = { id, node, setup, simulated, timeMs: Date.parse(time) };
    for (const measurement of run.measurements) {
      rows.set(toSample(measurement, origin), { node, ...measurement, time, run: id, verdict: 'unrated' });
    }
  }

  const assessment = assess(rows.keys(), settings);
  for (const assessed of assessment.series) {
    assessed.series.points.forEach(({ sample, repeats = [] }, position) => {
      const rating = rate(assessed, position);
      if (!rating) return;
      for (const row of [sample, ...repeats].flatMap((each) => rows.get(each) ?? [])) {
        row.verdict = verdictOf([rating.standing]);
        standingsOf.get(row.run)?.push(rating.standing);
        row.expected = Number(valueWithout(rating.excess, sample, assessed.traits).toPrecision(6));
      }
    });
  }

  const { profileOf } = lookupsOf(settings);
  const [runsOf, readingsOf] = [groupBy(runs, (run) => run.node), groupBy(readings, (each) => each.node)];
  const slow = slowFindings(assessment, (sample) => {
    const { node } = sample;
    const evidence = {
      runs: runsOf.get(node) ?? [],
      readings: readingsOf.get(node) ?? [],
      profile: profileOf(node),
    };
    return circumstancesOf(sample, evidence);
  });
  return {
    runs: runs.map((run) => {
      const { measurements: _measurements, ...summary } = run;
      return {
        ...summary,
        verdict: runVerdict(run, checksOnlyFunction(run) ? ['pass'] : (standingsOf.get(run.id) ?? [])),
      };
    }),
    measurements: [...rows.values()],
    findings: [...openRunProblems(runs), ...fleetFindings(describeFleetLosses(assessment)), ...slow],
  };
}
