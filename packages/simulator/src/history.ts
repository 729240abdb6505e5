import { expandProbes } from '@gpuvitals/probes';
import type { NodeRecord, ProbeOrder } from '@gpuvitals/protocol';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@gpuvitals/protocol';
import type { Fleet } from './fleet.ts';
import { randomFor } from './random.ts';

/** The further back, the fewer readings, which keeps 90 days quick to load. */
const READING_PACES = [
  { untilAgeMs: HOUR_MS, everyMs: MINUTE_MS },
  { untilAgeMs: DAY_MS, everyMs: 15 * MINUTE_MS },
  { untilAgeMs: 7 * DAY_MS, everyMs: 3 * HOUR_MS },
  { untilAgeMs: Infinity, everyMs: 18 * HOUR_MS },
];

const order = (id: string, params = {}): ProbeOrder => ({ id, params });

const SPEED_ORDERS = [order('launch-latency'), order('bandwidth'), order('compute')];

const RUN_PACES = [
  { everyDays: 4, orders: SPEED_ORDERS },
  { everyDays: 14, orders: [order('mpi-pingpong')] },
  { everyDays: 29, orders: [order('mps'), order('memory')] },
];

/** Enough readings in a row for the rules that wait for a fault to last. */
const RECENT_READINGS = 8;
/** Past the grace that a node has after its boot. */
const SETTLED_MS = 10 * MINUTE_MS;

/** A record that is made only when it is about to be sent. */
export interface Entry {
  node: string;
  timeMs: number;
  make(): NodeRecord;
}

function readingAt(fleet: Fleet, node: string, timeMs: number): Entry {
  return { node, timeMs, make: () => ({ kind: 'reading', data: fleet.reading(node, timeMs) }) };
}

function runsAt(fleet: Fleet, node: string, orders: ProbeOrder[], startMs: number): Entry[] {
  return orders.map((each, position) => {
    const timeMs = startMs + position * 1000;
    return { node, timeMs, make: () => ({ kind: 'run', data: fleet.run(node, each, timeMs) }) };
  });
}

/** Each node was last probed at its own time, some hours ago. */
function lastProbedMs(fleet: Fleet, node: string): number {
  const silentFromMs = fleet.changesOf(node).find(({ kind }) => kind === 'silent')?.fromMs;
  const agoMs = Math.round(randomFor('probed', node).between(1, 4) * HOUR_MS);
  return Math.min(silentFromMs ?? Infinity, fleet.startedAtMs) - agoMs;
}

function latestRuns(fleet: Fleet, node: string): Entry[] {
  const position = fleet.nodes.indexOf(node);
  const peer = fleet.nodes[(position + 1) % fleet.nodes.length] as string;
  const orders = [...expandProbes(['standard']).map((id) => order(id)), order('mps', { source: 'job' })];
  const timeMs = lastProbedMs(fleet, node);
  // A slow result fails only once a second run agrees.
  const earlier = runsAt(fleet, node, SPEED_ORDERS, timeMs - 20 * HOUR_MS);
  const pair = peer === node ? [] : [order('mpi-pingpong', { peer })];
  return [...earlier, ...runsAt(fleet, node, [...pair, ...orders], timeMs)];
}

/** The readings from which a server learns of each change, and of the node as it is now. */
function milestones(fleet: Fleet, node: string, fromMs: number): number[] {
  const turns = fleet.changesOf(node).flatMap((change) => [change.fromMs, change.untilMs]);
  const recent = Array.from({ length: RECENT_READINGS }, (_, back) => fleet.startedAtMs - back * 30_000);
  return [fromMs, ...turns.flatMap((timeMs) => [timeMs - 30_000, timeMs + SETTLED_MS]), ...recent];
}

function inRange(fleet: Fleet, days: number, entries: Entry[]): Entry[] {
  const fromMs = fleet.startedAtMs - days * DAY_MS;
  return entries.filter(
    ({ node, timeMs }) => fromMs <= timeMs && timeMs <= fleet.startedAtMs && !fleet.isSilent(node, timeMs),
  );
}

/** What it takes to show a node as it is now, oldest first: its changes, its faults and its latest results. */
export function presentOf(fleet: Fleet, node: string, days: number): Entry[] {
  const readings = milestones(fleet, node, fleet.startedAtMs - days * DAY_MS).map((timeMs) =>
    readingAt(fleet, node, timeMs),
  );
  const events = fleet
    .events(node)
    .map((data): Entry => ({ node, timeMs: Date.parse(data.time), make: () => ({ kind: 'event', data }) }));
  const sweeps = fleet.scenario.sweeps
    .filter((sweep) => sweep.node === node)
    .flatMap(({ daysAgo }) =>
      runsAt(fleet, node, [order('mps-sweep')], Math.round(fleet.startedAtMs - daysAgo * DAY_MS)),
    );
  const entries = [...readings, ...events, ...sweeps, ...latestRuns(fleet, node)];
  return inRange(fleet, days, entries).sort((a, b) => a.timeMs - b.timeMs);
}

/** The rest of a node's history, newest first. */
export function pastOf(fleet: Fleet, node: string, days: number): Entry[] {
  const entries: Entry[] = [];
  let ageMs = RECENT_READINGS * 30_000;
  for (const { untilAgeMs, everyMs } of READING_PACES) {
    for (; ageMs < Math.min(untilAgeMs, days * DAY_MS); ageMs += everyMs) {
      entries.push(readingAt(fleet, node, fleet.startedAtMs - ageMs));
    }
  }
  for (const { everyDays, orders } of RUN_PACES) {
    for (let daysAgo = everyDays; daysAgo < days; daysAgo += everyDays) {
      entries.push(...runsAt(fleet, node, orders, lastProbedMs(fleet, node) - daysAgo * DAY_MS));
    }
  }
  return inRange(fleet, days, entries).sort((a, b) => b.timeMs - a.timeMs);
}
