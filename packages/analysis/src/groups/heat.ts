import { groupBy } from '@gpuvitals/common';
import { HOUR_MS, type Reading } from '@gpuvitals/protocol';
import { median, quantile } from 'simple-statistics';

/** How many hours of readings a group is judged on. */
const HEAT_HOURS = 7 * 24;

/** The mean of one node's GPUs for each hour, oldest first. An hour with no reading is NaN. */
export interface NodeHeat {
  node: string;
  model?: string;
  celsius: Float32Array;
  watts: Float32Array;
}

export interface Warming {
  celsius: number;
  /** The nodes that share it. */
  nodes: string[];
  /** Absent where the group has been hot in all the hours that are known. */
  sinceHour?: number;
}

const BIN_WATTS = 10;
/** On each side. */
const NEARBY_BINS = 4;
const RECENT_HOURS = 6;
const LEAST_HOURS = 3;
/** In a group, and beside it. */
export const LEAST_NODES = 3;
/** A group may always have been warmer by this share of the limit. More never becomes its normal. */
const USUAL_SHARE = 0.6;

/** The start of the first of the hours that end with `endMs`. */
export function firstHeatHourMs(endMs: number): number {
  return (Math.floor(endMs / HOUR_MS) - HEAT_HOURS + 1) * HOUR_MS;
}

export function hourlyMeans(
  points: Iterable<{ time: number; value?: number | null }>,
  fromMs: number,
): Float32Array {
  const [sums, counts] = [new Float32Array(HEAT_HOURS), new Float32Array(HEAT_HOURS)];
  for (const { time, value } of points) {
    const hour = Math.floor((time - fromMs) / HOUR_MS);
    if (typeof value !== 'number' || hour < 0 || hour >= HEAT_HOURS) continue;
    sums[hour] = (sums[hour] ?? 0) + value;
    counts[hour] = (counts[hour] ?? 0) + 1;
  }
  return sums.map((sum, hour) => sum / (counts[hour] ?? 0));
}

export function heatOfReadings(readings: readonly Reading[], fromMs: number): NodeHeat[] {
  return [...groupBy(readings, ({ node }) => node)].map(([node, own]) => {
    const gpus = own.flatMap(({ time, gpus: each }) => each.map((gpu) => ({ time: Date.parse(time), gpu })));
    const means = (name: 'tempCelsius' | 'powerWatts'): Float32Array =>
      hourlyMeans(
        gpus.map(({ time, gpu }) => ({ time, value: gpu[name] })),
        fromMs,
      );
    return { node, model: gpus.at(-1)?.gpu.model, celsius: means('tempCelsius'), watts: means('powerWatts') };
  });
}

/**
 * A low quantile, since most of a bin's hours may be those of the hot group. Where all are, the median of nearby bins
 * corrects it. That median changes nothing where the temperature rises steadily with the power.
 */
function usualByBin(bins: ReadonlyMap<number, number[]>): Map<number, number> {
  const sorted = [...bins].sort(([a], [b]) => a - b);
  const lows = sorted.map(([, values]) => quantile(values, 0.25));
  return new Map(
    sorted.map(([bin], at) => {
      const reach = Math.min(NEARBY_BINS, at, lows.length - 1 - at);
      return [bin, median(lows.slice(at - reach, at + reach + 1))];
    }),
  );
}

/** By node and hour, how much hotter it ran than its model does at that power. So a busy rack is not a hot one. */
function excessHeat(fleet: readonly NodeHeat[]): Map<string, Float32Array> {
  const binOf = (watts = Number.NaN): number => Math.round(watts / BIN_WATTS);
  const excess = new Map<string, Float32Array>();
  for (const nodes of groupBy(fleet, ({ model }) => model).values()) {
    const bins = new Map<number, number[]>();
    for (const { celsius, watts } of nodes) {
      celsius.forEach((value, hour) => {
        const bin = binOf(watts[hour]);
        if (Number.isNaN(value + bin)) return;
        if (!bins.get(bin)?.push(value)) bins.set(bin, [value]);
      });
    }
    const usual = usualByBin(bins);
    for (const { node, celsius, watts } of nodes)
      excess.set(
        node,
        celsius.map((value, hour) => value - (usual.get(binOf(watts[hour])) ?? Number.NaN)),
      );
  }
  return excess;
}

const known = (values: ArrayLike<number | undefined>): number[] =>
  Array.from(values).filter((value): value is number => Number.isFinite(value));

function hourlyMedians(series: readonly Float32Array[]): number[] {
  return Array.from({ length: HEAT_HOURS }, (_, hour) => {
    const values = known(series.map((each) => each[hour]));
    return values.length >= LEAST_NODES ? median(values) : Number.NaN;
  });
}

/** The hour from which the offsets lie above `level` more than below it. */
function onsetOf(offsets: readonly number[], level: number): number {
  let [onset, sum, most] = [offsets.length - 1, 0, 0];
  for (let hour = offsets.length - 1; hour >= 0; hour--) {
    sum += Math.sign((offsets[hour] ?? level) - level) || 0;
    if (sum > most) [onset, most] = [hour, sum];
  }
  return onset;
}

/** Gives the function that says whether a group runs hotter, beside the other nodes, than it did or should. */
export function createWarmingFinder(
  fleet: readonly NodeHeat[],
  limitCelsius: number,
): (members: ReadonlySet<string>) => Warming | undefined {
  const excess = excessHeat(fleet);
  const ofFleet = hourlyMedians([...excess.values()]);

  return (members) => {
    const own = [...members].flatMap((node) => excess.get(node) ?? []);
    // A small group cannot move the fleet's median, which spares a large fleet a pass for each group.
    const isSmall = own.length * 10 < excess.size;
    const others = isSmall
      ? ofFleet
      : hourlyMedians([...excess].flatMap(([node, each]) => (members.has(node) ? [] : each)));
    const offsetsOf = (series: ArrayLike<number>): number[] =>
      others.map((other, hour) => (series[hour] ?? Number.NaN) - other);
    const offsets = offsetsOf(hourlyMedians(own));
    const recent = known(offsets.slice(-RECENT_HOURS));
    if (recent.length < LEAST_HOURS) return undefined;
    const usual = Math.min(quantile(known(offsets), 0.25), USUAL_SHARE * limitCelsius);
    if (median(recent) - usual < limitCelsius) return undefined;

    const level = (usual + median(recent)) / 2;
    const reporting = [...members]
      .map((node) => ({ node, recent: known(offsetsOf(excess.get(node) ?? []).slice(-RECENT_HOURS)) }))
      .filter((each) => each.recent.length > 0);
    const nodes = reporting.filter((each) => median(each.recent) > level).map(({ node }) => node);
    if (!isMostOf(nodes.length, reporting.length)) return undefined;

    const onset = onsetOf(offsets, level);
    const [before, after] = [known(offsets.slice(0, onset)), known(offsets.slice(onset))];
    if (after.length < LEAST_HOURS) return undefined;
    const hasPast = before.length >= LEAST_HOURS;
    return {
      nodes,
      celsius: median(recent) - (hasPast ? median(before) : 0),
      sinceHour: hasPast ? onset : undefined,
    };
  };
}

/** Whether so many of a group's nodes make it the group's trouble. */
export function isMostOf(count: number, total: number): boolean {
  return count >= LEAST_NODES && count >= 0.75 * total;
}
