import { groupBy, lastOf } from '@gpuvitals/common';
import { type Labels, labelsKey, type Measurement } from '@gpuvitals/protocol';
import { type MetricTraits, speedTraitsOf } from '../judging/metrics.ts';

/** A measurement with what judging needs to know of its run. */
export interface Sample extends Measurement {
  node: string;
  timeMs: number;
  /** The id of its run. */
  run: string;
  setup: Labels;
  simulated: boolean;
  /** From a campaign that an admin has made the baseline. */
  pinned?: boolean;
  /** As its run recorded it. */
  contention?: number;
}

/** One result, however many times the input repeats it. */
export interface Point {
  sample: Sample;
  repeats?: Sample[];
  /** The logarithm of the value, signed so that more is worse. Differences are then relative losses. */
  slowness: number;
  setupKey: string;
  /** How much of its slowness came with a new driver or setting. */
  setupOffset: number;
  /** How much of its slowness the whole fleet shared at the time. */
  fleetOffset: number;
  /** The first result under a setup that its GPU took up alone, and that has not settled yet. */
  startsOwnSetup?: boolean;
}

/** The results of one GPU, or of one node, for one metric, oldest first. */
export interface Series {
  points: Point[];
  latest: Sample;
  /** Another GPU has taken its place, and it has not been seen elsewhere. */
  isReplaced: boolean;
}

/** Series that may be compared: one metric, one model, and never simulated with real. */
export interface Cohort {
  key: string;
  traits: MetricTraits;
  series: Series[];
}

// A rate of zero is as slow as can be, but has no logarithm.
const SMALLEST_VALUE = 1e-12;

export function slownessOf(value: number, unit: string, { worse }: MetricTraits): number {
  const logarithm = unit === 'count' ? Math.log1p(value) : Math.log(Math.max(value, SMALLEST_VALUE));
  return worse === 'higher' ? logarithm : -logarithm;
}

/** The value that is `excess` less slow than the sample's. */
export function valueWithout(excess: number, { value, unit }: Sample, traits: MetricTraits): number {
  const slowness = slownessOf(value, unit, traits) - excess;
  const logarithm = traits.worse === 'higher' ? slowness : -slowness;
  return unit === 'count' ? Math.expm1(logarithm) : Math.exp(logarithm);
}

/** Copies between two GPUs differ by design with the pair's wiring, so each pair is a cohort. */
export function isPairMetric({ labels }: Pick<Sample, 'labels'>): boolean {
  return labels.peer !== undefined;
}

function cohortKey(sample: Sample): string {
  const { simulated, metric, unit, model = '', labels, gpu } = sample;
  return `${simulated}\t${metric}\t${unit}\t${model}\t${labelsKey(labels)}\t${isPairMetric(sample) ? gpu : ''}`;
}

/** GPUs from a file that names no node are not known to share one. */
export function hostOf({ node, uuid }: Sample): string {
  return node === 'unknown' && uuid ? uuid : node;
}

const nodeAndIndexOf = (sample: Sample): string => `${hostOf(sample)}/${sample.gpu}`;

function toSeries(samples: Sample[], traits: MetricTraits): Series {
  samples.sort((a, b) => a.timeMs - b.timeMs);
  const points: Point[] = [];
  let atThisTime: Map<number, Point> | undefined;
  for (const sample of samples) {
    const previous = points.at(-1);
    if (sample.timeMs !== previous?.sample.timeMs) atThisTime = undefined;
    else atThisTime = (atThisTime ?? new Map<number, Point>()).set(previous.sample.value, previous);
    const original = atThisTime?.get(sample.value);
    if (original) {
      original.repeats ??= [];
      original.repeats.push(sample);
      continue;
    }
    const slowness = slownessOf(sample.value, sample.unit, traits);
    const setupKey = previous?.sample.setup === sample.setup ? previous.setupKey : labelsKey(sample.setup);
    points.push({ sample, slowness, setupKey, setupOffset: 0, fleetOffset: 0 });
  }
  return { points, latest: lastOf(samples), isReplaced: false };
}

/** Where several UUIDs are in one slot at once, the slot means nothing and none has replaced another. */
function markReplaced(series: readonly Series[]): void {
  const slotted = series.filter(({ latest }) => latest.gpu !== null);
  for (const [slot, occupants] of groupBy(slotted, ({ latest }) => nodeAndIndexOf(latest))) {
    if (occupants.length < 2) continue;
    occupants.sort((a, b) => a.latest.timeMs - b.latest.timeMs);
    const earlier = occupants.slice(0, -1);
    const tookTurns = earlier.every(({ latest }, position) =>
      occupants[position + 1]?.points.every(
        ({ sample }) => nodeAndIndexOf(sample) !== slot || sample.timeMs > latest.timeMs,
      ),
    );
    for (const each of earlier) each.isReplaced = tookTurns;
  }
}

/** A probe on a quiet host never waits for a CPU, and beside busy CPUs it waits half its time. */
const MOST_CONTENTION = 0.05;

/** The result shows how busy the host was, and says nothing of the GPU. */
export function isDisturbed({ contention = 0 }: Pick<Sample, 'contention'>, traits: MetricTraits): boolean {
  return traits.dependsOnHost === true && contention > MOST_CONTENTION;
}

/** Samples that are no measure of speed are left out. */
export function groupCohorts(samples: Iterable<Sample>): Cohort[] {
  const cohorts = [...groupBy(samples, cohortKey)].flatMap(([key, members]) => {
    const traits = speedTraitsOf(lastOf(members));
    if (!traits) return [];
    // A fitted latency can come out negative, which says nothing about speed.
    const comparable = members.filter((sample) => sample.value >= 0 && !isDisturbed(sample, traits));
    const byGpu = groupBy(comparable, (sample) => sample.uuid || nodeAndIndexOf(sample));
    const series = [...byGpu.values()].map((each) => toSeries(each, traits));
    return series.length > 0 ? [{ key, traits, series }] : [];
  });
  // A GPU's successor may be of another model.
  const measureOf = ({ series }: Cohort): string => cohortKey({ ...lastOf(series).latest, model: '' });
  for (const alike of groupBy(cohorts, measureOf).values())
    markReplaced(alike.flatMap(({ series }) => series));
  return cohorts;
}

export function nodesOf(series: readonly Series[]): string[] {
  return [...new Set(series.map(({ latest }) => hostOf(latest)))];
}

/** With fewer nodes, one bad node could be the median. */
export const LEAST_NODES = 3;

export function isFleet(series: readonly Series[], leastPeers: number): boolean {
  return series.length >= leastPeers && nodesOf(series).length >= LEAST_NODES;
}
