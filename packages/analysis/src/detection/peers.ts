import { groupBy, lastOf } from '@gpuvitals/protocol';
import { median } from 'simple-statistics';
import type { JudgingSettings } from '../judging/settings.ts';
import { hostOf, isFleet, isPairMetric, type Point, type Series } from './series.ts';
import { robustSpread, slownessOfPercent, smallSampleFactor, spreadOfResiduals } from './statistics.ts';
import { boundaryOfTwoSpeeds, FAR_APART } from './two-speeds.ts';

/** The slowness that a series' peers show, and how far past it a result may be. */
export interface Expectation {
  level: number;
  limit: number;
  peers: number;
}

export interface PeerExpectations {
  fleet: Map<Series, Expectation>;
  siblings: Map<Series, Expectation>;
  /** The slower part of a fleet that falls into two groups, far apart. */
  slowerGroup?: { series: Series[]; loss: number };
}

interface Member {
  series: Series;
  level: number;
}

export function peerSlowness({ slowness, fleetOffset }: Point): number {
  return slowness - fleetOffset;
}

function toMember(series: Series): Member {
  const { setupKey } = lastOf(series.points);
  const recent = series.points.slice(-3).filter((point) => point.setupKey === setupKey);
  return { series, level: median(recent.map(peerSlowness)) };
}

const levelsOf = (members: readonly Member[]): number[] => members.map((member) => member.level);

function outlierLimit(spread: number, count: number, settings: JudgingSettings): number {
  const scatter = settings.deviations * spread * smallSampleFactor(count);
  return Math.max(slownessOfPercent(settings.leastOutlierPercent), scatter);
}

/** In a fleet, siblings may differ as much as they do on other nodes. A lone node has only itself to go by. */
function expectFromSiblings(
  members: readonly Member[],
  inFleet: boolean,
  settings: JudgingSettings,
): Map<Series, Expectation> {
  const onGpus = members.filter(({ series: { latest } }) => latest.gpu !== null && !isPairMetric(latest));
  const nodes = [...groupBy(onGpus, ({ series }) => hostOf(series.latest)).values()];
  const compared = nodes
    .filter((gpus) => gpus.length >= (inFleet ? 3 : 4))
    .filter((gpus) => new Set(gpus.map(({ series }) => series.latest.gpu)).size === gpus.length)
    .flatMap((gpus) =>
      gpus.map((member) => {
        // A sibling that has just slowed too counts as slow: then it is the node, not this GPU.
        const others = gpus
          .filter((other) => other !== member)
          .map(({ series, level }) => Math.max(level, peerSlowness(lastOf(series.points))));
        return { member, others, level: median(others) };
      }),
    );
  const residuals = compared.map(({ member, level }) => member.level - level);
  const fleetLimit = outlierLimit(spreadOfResiduals(residuals, 0.85), residuals.length, settings);
  return new Map(
    compared.map(({ member, others, level }) => {
      const loneLimit = Math.max(
        slownessOfPercent(settings.failPercent),
        settings.deviations * robustSpread(others),
      );
      return [member.series, { level, limit: inFleet ? fleetLimit : loneLimit, peers: others.length }];
    }),
  );
}

/** What is expected of each of some series that now have the same configuration. */
export function expectFromPeers(series: readonly Series[], settings: JudgingSettings): PeerExpectations {
  const members = series.map(toMember);
  const inFleet = isFleet(series, settings.leastPeers);
  const expectations: PeerExpectations = {
    fleet: new Map(),
    siblings: expectFromSiblings(members, inFleet, settings),
  };
  if (!inFleet) return expectations;

  const boundary = boundaryOfTwoSpeeds(levelsOf(members));
  const [faster, slower] = [
    members.filter(({ level }) => level < boundary),
    members.filter(({ level }) => level >= boundary),
  ];
  for (const group of slower.length > 0 ? [faster, slower] : [faster]) {
    const levels = levelsOf(group);
    const limit = outlierLimit(robustSpread(levels), levels.length, settings);
    const expectation = { level: median(levels), limit, peers: levels.length - 1 };
    for (const member of group) expectations.fleet.set(member.series, expectation);
  }
  const loss = slower.length > 0 ? median(levelsOf(slower)) - median(levelsOf(faster)) : 0;
  if (loss > FAR_APART) expectations.slowerGroup = { series: slower.map((member) => member.series), loss };
  return expectations;
}
