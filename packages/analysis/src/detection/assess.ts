import { groupBy, lastOf } from '@gpuvitals/protocol';
import { lookupsOf } from '../judging/lookups.ts';
import type { MetricTraits } from '../judging/metrics.ts';
import type { AnalysisSettings } from '../judging/settings.ts';
import { againstPast, againstPeers, againstReference, type Comparison, type Rules } from './comparisons.ts';
import { learnPatience } from './confirmation.ts';
import { followFleet, ownSlowness } from './fleet-movement.ts';
import { changeLimit, ownNoise, typicalNoise } from './past.ts';
import { expectFromPeers } from './peers.ts';
import { type Cohort, groupCohorts, isFleet, type Sample, type Series } from './series.ts';
import { allowForSetups } from './setup-changes.ts';
import { fleetLoss, type SharedLoss, waveLoss } from './shared-losses.ts';

export interface SeriesAssessment {
  series: Series;
  traits: MetricTraits;
  /** Empty where there is nothing to compare with. */
  comparisons: Comparison[];
}

export interface Assessment {
  series: SeriesAssessment[];
  shared: (SharedLoss & { traits: MetricTraits })[];
}

function comparePasts(
  series: readonly Series[],
  inFleet: boolean,
  { judging }: AnalysisSettings,
): Rules & { pasts: Map<Series, Comparison> } {
  const histories = series.map((each) => ({ series: each, values: each.points.map(ownSlowness) }));
  const typical = inFleet ? typicalNoise(histories.map(({ values }) => values)) : undefined;
  const limited = histories.map((each) => ({
    ...each,
    limit: changeLimit(ownNoise(each.values), typical, judging),
  }));
  const rules = { settings: judging, patience: learnPatience(limited) };
  const pasts = new Map<Series, Comparison>();
  for (const { series: each, limit } of limited) {
    const past = againstPast(each, limit, rules);
    if (past) pasts.set(each, past);
  }
  return { ...rules, pasts };
}

/** Compares every measure of speed with its reference, its own past, its fleet and its siblings. */
export function assess(samples: Iterable<Sample>, settings: AnalysisSettings): Assessment {
  const { judging } = settings;
  const { profileOf, configured, shipped } = lookupsOf(settings);
  const configurationOf = ({ latest, points }: Series): string =>
    `${profileOf(latest.node)?.name}\t${lastOf(points).setupKey}`;

  function assessCohort({ traits, series }: Cohort): Assessment {
    const inFleet = isFleet(series, judging.leastPeers);
    const shared: SharedLoss[] = allowForSetups(series, judging).map((loss) => ({ ...loss, shape: 'step' }));
    if (inFleet) shared.push(...fleetLoss(followFleet(series), series, judging));
    const { pasts, ...rules } = comparePasts(series, inFleet, settings);
    const waves = waveLoss(pasts);
    const inWave = new Set(waves.flatMap((wave) => wave.series));
    if (shared.length === 0) shared.push(...waves);

    const assessed = [...groupBy(series, configurationOf).values()].flatMap((alike) => {
      const { fleet, siblings, slowerGroup } = expectFromPeers(alike, judging);
      if (slowerGroup && shared.length === 0) {
        shared.push({ ...slowerGroup, shape: 'split' });
      }
      return alike.map((each): SeriesAssessment => {
        const { latest } = each;
        const [ofFleet, ofSiblings] = [fleet.get(each), siblings.get(each)];
        const ownReference = configured(latest.node, latest);
        const fallback = ownReference || ofFleet ? undefined : shipped(latest.node, latest);
        const relative = [
          pasts.get(each),
          ofFleet && againstPeers(each, 'fleet', ofFleet, rules),
          ofSiblings && againstPeers(each, 'siblings', ofSiblings, rules),
        ];
        // Of comparisons that agree, the first speaks in the finding.
        const comparisons = [
          ownReference && againstReference(each, ownReference, traits),
          ...(inWave.has(each) ? [] : relative),
          fallback && againstReference(each, fallback, traits),
        ];
        return {
          series: each,
          traits,
          comparisons: comparisons.filter((comparison) => comparison !== undefined),
        };
      });
    });
    return { series: assessed, shared: shared.map((loss) => ({ ...loss, traits })) };
  }

  const cohorts = groupCohorts(samples).map(assessCohort);
  return { series: cohorts.flatMap((each) => each.series), shared: cohorts.flatMap((each) => each.shared) };
}
