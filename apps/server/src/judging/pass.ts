import {
  type AnalysisSettings,
  assess,
  bandOf,
  type Circumstances,
  circumstancesOf,
  describeFleetLosses,
  type FleetLoss,
  lookupsOf,
  NEAR_MS,
  needsRerun,
  rate,
  runVerdict,
  type Sample,
  type SeriesAssessment,
  type Standing,
  slowFindings,
  speedTraitsOf,
  subjectOf,
  toSample,
} from '@gpuvitals/analysis';
import type { Band, Outcome, ReportFinding, Verdict } from '@gpuvitals/protocol';
import type { Database } from 'better-sqlite3';
import { sqlTime } from '../database/sql-time.ts';
import { createSetupReader, measurementOf, OWN_LABELS } from './rows.ts';
import { createWindowReader, type Topic } from './window.ts';

export interface ProbeTopic extends Topic {
  probe: string;
}

export interface PassQuery {
  settings: AnalysisSettings;
  /** Runs up to this one have been judged. */
  afterSeq: number;
  /** The topics that earlier passes found. */
  known: ProbeTopic[];
}

export interface TopicResult {
  subject: string;
  findings: ReportFinding[];
  losses: FleetLoss[];
  bands: Map<string, Band>;
}

export interface PassResult {
  lastSeq: number;
  known: ProbeTopic[];
  topics: TopicResult[];
  /** Runs whose verdict has changed. */
  verdicts: { seq: number; node: string; verdict: Verdict }[];
  /** Runs that a rerun would confirm or clear. */
  undecided: number[];
}

interface RunStandings {
  standings: Standing[];
  isLatest: boolean;
}

function unique<Item>(items: readonly Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

function topicsAfter(db: Database, afterSeq: number): ProbeTopic[] {
  return db
    .prepare<[number], ProbeTopic & { unit: string }>(
      `SELECT DISTINCT probe, metric, ${OWN_LABELS} AS labels, unit
       FROM Run CROSS JOIN Measurement ON runSeq = seq WHERE seq > ?`,
    )
    .all(afterSeq)
    .filter((topic) => speedTraitsOf({ ...topic, labels: JSON.parse(topic.labels) }))
    .map(({ probe, metric, labels }) => ({ probe, metric, labels }));
}

function readCircumstances(db: Database, sample: Sample, settings: AnalysisSettings): Circumstances {
  const runs = db
    .prepare<string[], { seq: number; time: string; detail: string }>(
      'SELECT seq, time, detail FROM Run WHERE node = ? AND time BETWEEN ? AND ?',
    )
    .all(sample.node, sqlTime(sample.timeMs - NEAR_MS), sqlTime(sample.timeMs + NEAR_MS))
    .map(({ seq, time, detail }) => ({ ...JSON.parse(detail), id: String(seq), time }));
  const reading = db
    .prepare<[string], string | null>('SELECT reading FROM Node WHERE name = ?')
    .pluck()
    .get(sample.node);
  const profile = lookupsOf(settings).profileOf(sample.node);
  return circumstancesOf(sample, { runs, readings: reading ? [JSON.parse(reading)] : [], profile });
}

/** For each node, the band that holds those of all its GPUs. Equal bands are one object, to keep the result small. */
function bandsByNode(assessed: readonly SeriesAssessment[]): Map<string, Band> {
  const bands = new Map<string, Band>();
  const shared = new Map<string, Band>();
  for (const each of assessed) {
    const own = each.series.isReplaced ? undefined : bandOf(each);
    if (!own) continue;
    const { node } = each.series.latest;
    const { against, low, high } = bands.get(node) ?? own;
    const band = { against, low: Math.min(low, own.low), high: Math.max(high, own.high) };
    const key = JSON.stringify(band);
    if (!shared.has(key)) shared.set(key, band);
    bands.set(node, shared.get(key) ?? band);
  }
  return bands;
}

function changedVerdicts(
  db: Database,
  rated: ReadonlyMap<number, RunStandings>,
  probes: ReadonlySet<string>,
): PassResult['verdicts'] {
  const select = db.prepare<
    [number],
    { node: string; probe: string; outcome: Outcome; verdict: Verdict; problems: string }
  >(`SELECT node, probe, outcome, verdict, detail ->> 'problems' AS problems FROM Run WHERE seq = ?`);
  return [...rated].flatMap(([seq, { standings, isLatest }]) => {
    const run = select.get(seq);
    // A past run that was found slow stays so, whatever becomes the baseline later.
    if (!run || !probes.has(run.probe) || (!isLatest && ['warn', 'fail'].includes(run.verdict))) return [];
    const verdict = runVerdict({ ...run, problems: JSON.parse(run.problems) }, standings);
    return verdict === run.verdict ? [] : [{ seq, node: run.node, verdict }];
  });
}

/** Judges every metric of each probe that has new runs, since a run's verdict needs them all. */
export function judgeSince(db: Database, { settings, afterSeq, known: knownBefore }: PassQuery): PassResult {
  const fresh = topicsAfter(db, afterSeq);
  const probes = new Set(fresh.map(({ probe }) => probe));
  const known = unique([...knownBefore, ...fresh]);
  const due = unique(
    known.filter(({ probe }) => probes.has(probe)).map(({ metric, labels }) => ({ metric, labels })),
  );
  const readWindow = createWindowReader(db, settings.judging.settleDays);
  const setupOf = createSetupReader(db);
  const rated = new Map<number, RunStandings>();
  const undecided = new Set<number>();

  function noteRatings(assessed: SeriesAssessment): void {
    const { points, latest } = assessed.series;
    if (needsRerun(assessed)) undecided.add(Number(latest.run));
    points.forEach(({ sample }, position) => {
      const standing = rate(assessed, position)?.standing;
      const run = rated.get(Number(sample.run)) ?? { standings: [], isLatest: false };
      if (standing && !run.standings.includes(standing)) run.standings.push(standing);
      run.isLatest ||= position === points.length - 1;
      if (standing || run.isLatest) rated.set(Number(sample.run), run);
    });
  }

  const topics = due.map((topic): TopicResult => {
    const { rows, pinned } = readWindow(topic);
    const samples = rows.map((row) => {
      const { runSeq, node, timeMs, simulated } = row;
      const run = { id: String(runSeq), node, timeMs, setup: setupOf(runSeq), simulated: simulated === 1 };
      return Object.assign(toSample(measurementOf(row), run), { pinned: pinned.has(row) });
    });
    const assessment = assess(samples, settings);
    assessment.series.forEach(noteRatings);
    return {
      subject: subjectOf({ metric: topic.metric, labels: JSON.parse(topic.labels) }),
      findings: slowFindings(assessment, (sample) => readCircumstances(db, sample, settings)),
      losses: describeFleetLosses(assessment),
      bands: bandsByNode(assessment.series),
    };
  });

  const lastSeq = db.prepare<[], number>('SELECT coalesce(max(seq), 0) FROM Run').pluck().get() ?? 0;
  return { lastSeq, known, topics, verdicts: changedVerdicts(db, rated, probes), undecided: [...undecided] };
}
