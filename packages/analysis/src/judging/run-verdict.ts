import { findProbe, siteCheckResultOf } from '@gpuvitals/probes';
import type { Measurement, Run, RunJudgement } from '@gpuvitals/protocol';
import type { Assessment } from '../detection/assess.ts';
import type { Comparison } from '../detection/comparisons.ts';
import type { SpeedGrade } from '../detection/confirmation.ts';
import { rate, verdictOf } from '../detection/rating.ts';
import { isDisturbed, type Sample, valueWithout } from '../detection/series.ts';
import { speedTraitsOf, traitsOf } from './metrics.ts';
import { formatGap, formatPercent, formatValue, titleOf } from './wording.ts';

/** How one result stands, and what it was compared with. */
export interface ResultRating {
  grade: SpeedGrade;
  expected: number;
  against: Comparison['against'];
}

const MOST_REASONS = 20;

const EXPECTED_FROM: Record<ResultRating['against'], string> = {
  reference: 'the reference',
  past: 'its own past',
  fleet: 'the fleet',
  siblings: 'its siblings',
};

/** The samples that something can vouch for or against, of those that `isWanted`. */
export function rateSamples(
  { series }: Pick<Assessment, 'series'>,
  isWanted: (sample: Sample) => boolean = () => true,
): Map<Sample, ResultRating> {
  const ratings = new Map<Sample, ResultRating>();
  for (const assessed of series) {
    assessed.series.points.forEach(({ sample, repeats = [] }, position) => {
      const wanted = [sample, ...repeats].filter(isWanted);
      const rating = wanted.length > 0 ? rate(assessed, position) : undefined;
      if (!rating) return;
      const expected = Number(valueWithout(rating.excess, sample, assessed.traits).toPrecision(5));
      for (const each of wanted)
        ratings.set(each, { grade: rating.grade, expected, against: rating.comparison.against });
    });
  }
  return ratings;
}

/** Such a run passes by having no problem. Bare numbers from a file were checked by no probe. */
function checksOnlyFunction({ probe, measurements, result }: Run): boolean {
  if (measurements.length === 0) return true;
  const wasChecked = result !== undefined && findProbe(probe) !== undefined;
  return wasChecked && measurements.every(({ metric, unit }) => traitsOf(metric, unit)?.role === 'state');
}

/** A site's command has judged its own figures. A known benchmark has not, and needs something to compare with. */
function passesByExitCode(run: Run): boolean {
  const formats = findProbe(run.probe) ? undefined : siteCheckResultOf(run)?.formats;
  if (!formats) return false;
  return (
    formats.length === 0 ||
    !run.measurements.some(({ metric, unit }) => traitsOf(metric, unit)?.role === 'speed')
  );
}

function describeSlow(measurement: Measurement, { grade, expected, against }: ResultRating): string {
  const { metric, gpu, value, unit } = measurement;
  const title = titleOf(measurement, traitsOf(metric, unit) ?? { title: metric });
  const result = `${title}${gpu === null ? '' : ` on GPU ${gpu}`} is ${formatValue(value, unit)}`;
  const gap = `${formatGap(value, expected)} the ${formatValue(expected, unit)} expected from ${EXPECTED_FROM[against]}`;
  return `${result}, ${gap}.${grade === 'suspect' ? ' It was slow in this one run, and a rerun decides.' : ''}`;
}

function describeDisturbance(run: Run): string[] {
  const isAnyDisturbed = run.measurements.some((measurement) => {
    const traits = speedTraitsOf(measurement);
    return traits && isDisturbed(run, traits);
  });
  if (!isAnyDisturbed) return [];
  const waited = `the probe waited for a CPU for ${formatPercent(run.contention ?? 0)} of its time`;
  return [`The host was busy: ${waited}. The results that depend on the host were not judged.`];
}

/** The one place where a run gets its verdict. `ratings` are in the order of its measurements. */
export function judgeRun(run: Run, ratings: readonly (ResultRating | undefined)[]): RunJudgement {
  const grades = ratings.flatMap((each) => each?.grade ?? []);
  if (checksOnlyFunction(run) || passesByExitCode(run)) grades.push('pass');
  const worst = verdictOf([...grades, ...run.problems.map((problem) => problem.verdict)]);
  const reasons = [
    ...run.problems.map(({ message }) => message),
    ...run.measurements.flatMap((measurement, position) => {
      const rating = ratings[position];
      return rating && rating.grade !== 'pass' ? describeSlow(measurement, rating) : [];
    }),
    ...describeDisturbance(run),
  ];
  return {
    verdict: worst === 'pass' && run.outcome !== 'done' ? 'unrated' : worst,
    ...(reasons.length > 0 && { reasons: reasons.slice(0, MOST_REASONS) }),
    ...(grades.includes('suspect') && { unconfirmed: true }),
  };
}
