// Results between two nodes that come one by one, outside a campaign that could choose the next pair.

import { groupBy, lastOf } from '@gpuvitals/common';
import { DAY_MS, type FindingKind, type ReportFinding, type Run } from '@gpuvitals/protocol';
import type { ResultRating } from '../judging/run-verdict.ts';
import { formatValue } from '../judging/wording.ts';
import {
  isBad,
  isSlowerThanUsual,
  type PairBaseline,
  type PairLimits,
  type PairResult,
  pairBaseline,
  partnerOf,
  type RatedPair,
  ratePairs,
} from './rate.ts';

export const SLOW_PAIR: FindingKind = {
  code: 'mpi.slow-pair',
  title: 'MPI to another node was slow',
  meaning:
    'A test between two nodes was much slower than the usual pair. The cause may be either node, the path between them, or other traffic at that time.',
  action:
    'To confirm it, run a campaign of pairs on this node, its partners and two nodes that are known to be good.',
};

/** Older results say nothing of the network as it is now. */
export const PAIRS_SPEAK_FOR_MS = 7 * DAY_MS;

export interface TimedPair extends PairResult {
  time: string;
  simulated: boolean;
}

type RatedTimedPair = TimedPair & RatedPair;
type PairRun = Pick<Run, 'node' | 'time' | 'simulated' | 'measurements'>;

const FIGURES: Record<string, keyof PairBaseline> = {
  'mpi.latency': 'latencyUs',
  'mpi.bandwidth': 'bandwidthGBps',
};

/** Undefined for any run but a test of host memory between two nodes. */
export function pairOf({ node, time, simulated = false, measurements }: PairRun): TimedPair | undefined {
  const figure = (name: string): Run['measurements'][number] | undefined =>
    measurements.find(
      ({ metric, labels }) => metric === name && labels.peer && Object.keys(labels).length === 1,
    );
  const latency = figure('mpi.latency');
  if (!latency?.labels.peer) return undefined;
  const figures = { latencyUs: latency.value, bandwidthGBps: figure('mpi.bandwidth')?.value };
  return { round: 1, nodes: [node, latency.labels.peer], outcome: 'measured', ...figures, time, simulated };
}

/** For real and for simulated nodes apart: the newest result of each two nodes, if it is recent, oldest first. */
function recentFleets(pairs: readonly TimedPair[]): TimedPair[][] {
  return [
    ...groupBy(
      pairs.toSorted((a, b) => Date.parse(a.time) - Date.parse(b.time)),
      ({ simulated }) => simulated,
    ).values(),
  ].map((own) => {
    const oldestMs = Date.parse(lastOf(own).time) - PAIRS_SPEAK_FOR_MS;
    const recent = own.filter(({ time }) => Date.parse(time) >= oldestMs);
    const newest = new Set(new Map(recent.map((pair) => [pair.nodes.toSorted().join(), pair])).values());
    return recent.filter((pair) => newest.has(pair));
  });
}

/** How each measurement of a run between two nodes stands beside the usual pair. */
export function createPairRater(
  pairs: readonly TimedPair[],
  limits: PairLimits,
): (run: PairRun) => (ResultRating | undefined)[] | undefined {
  const usualOf = new Map(recentFleets(pairs).map((fleet) => [lastOf(fleet).simulated, pairBaseline(fleet)]));
  return (run) => {
    const pair = pairOf(run);
    const usual = (pair && usualOf.get(pair.simulated)) ?? {};
    return (
      pair &&
      run.measurements.map(({ metric, value }) => {
        const figure = FIGURES[metric];
        const expected = figure && usual[figure];
        if (!expected) return undefined;
        const isSlow = isSlowerThanUsual(figure, { [figure]: value }, usual, limits);
        return { grade: isSlow ? 'warn' : 'pass', expected, against: 'fleet' };
      })
    );
  };
}

/** A later good pair clears an end. Of two that are left, the evidence may still point at one. */
function suspectsOf(bad: RatedTimedPair, pairsOf: ReadonlyMap<string, RatedTimedPair[]>): string[] {
  const timeMs = Date.parse(bad.time);
  const wasGoodSince = (node: string, sinceMs: number): boolean =>
    pairsOf.get(node)?.some(({ rating, time }) => rating === 'good' && Date.parse(time) >= sinceMs) ?? false;
  const uncleared = bad.nodes.filter((node) => !wasGoodSince(node, timeMs));
  const likelier = [
    uncleared.filter((node) => (pairsOf.get(node)?.filter(isBad).length ?? 0) >= 2),
    uncleared.filter((node) => !wasGoodSince(node, timeMs - DAY_MS)),
  ];
  return likelier.find((nodes) => nodes.length > 0) ?? uncleared;
}

function describe({ latencyUs, bandwidthGBps }: PairBaseline): string {
  return [latencyUs && formatValue(latencyUs, 'us'), bandwidthGBps && formatValue(bandwidthGBps, 'GB/s')]
    .filter(Boolean)
    .join(' and ');
}

/** They only warn: one result of a pair cannot tell a node from the path or from other traffic. */
export function slowPairFindings(
  pairs: readonly TimedPair[],
  limits: PairLimits,
): (ReportFinding & { node: string })[] {
  return recentFleets(pairs).flatMap((fleet) => {
    const rated = ratePairs(fleet, limits) as RatedTimedPair[];
    const ends = rated.flatMap((pair) => pair.nodes.map((node) => ({ node, pair })));
    const pairsOf = new Map(
      [...groupBy(ends, ({ node }) => node)].map(([node, own]) => [node, own.map(({ pair }) => pair)]),
    );
    const accused = rated
      .filter(isBad)
      .flatMap((pair) => suspectsOf(pair, pairsOf).map((node) => ({ node, pair })));
    const usual = describe(pairBaseline(fleet));
    return [...groupBy(accused, ({ node }) => node)].map(([node, own]) => {
      const partners = own
        .map(({ pair }) => partnerOf(node, pair))
        .slice(-5)
        .join(' and ');
      return {
        node,
        gpu: null,
        time: own[0]?.pair.time,
        code: SLOW_PAIR.code,
        verdict: 'warn' as const,
        message: `MPI between ${node} and ${partners} measured ${describe(lastOf(own).pair)}, where the usual pair measures ${usual}.`,
        action: SLOW_PAIR.action,
      };
    });
  });
}
