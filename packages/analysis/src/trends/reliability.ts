import {
  type Finding,
  groupBy,
  HOUR_MS,
  lastOf,
  type Offender,
  type Reliability,
  type TimeRange,
} from '@gpuvitals/protocol';
import { sum } from 'simple-statistics';

const MOST_OFFENDERS = 50;

/** The stretches of time in which at least one of the findings was open. */
function episodesOf(findings: readonly Finding[]): TimeRange[] {
  const spans = findings
    .map(({ openedAt, closedAt }) => ({
      fromMs: Date.parse(openedAt),
      toMs: closedAt ? Date.parse(closedAt) : Infinity,
    }))
    .sort((a, b) => a.fromMs - b.fromMs);
  const episodes: TimeRange[] = [];
  for (const span of spans) {
    const last = episodes.at(-1);
    if (last && span.fromMs <= last.toMs) last.toMs = Math.max(last.toMs, span.toMs);
    else episodes.push(span);
  }
  return episodes;
}

function timeWithin(spans: readonly TimeRange[], { fromMs, toMs }: TimeRange): number {
  return sum(spans.map((span) => Math.max(0, Math.min(span.toMs, toMs) - Math.max(span.fromMs, fromMs))));
}

/** GPUs and nodes with two or more separate episodes, most first. A GPU is followed from node to node. */
export function repeatOffenders(findings: readonly Finding[], range: TimeRange): Offender[] {
  const oldestFirst = findings.toSorted((a, b) => a.openedAt.localeCompare(b.openedAt));
  const byPlace = groupBy(oldestFirst, ({ uuid, node, gpu }) => uuid ?? `${node}/${gpu}`);
  return [...byPlace.values()]
    .flatMap((own): Offender[] => {
      const { node, gpu, uuid, simulated, openedAt } = lastOf(own);
      const episodes = episodesOf(own).length;
      if (node === null || episodes < 2) return [];
      const failingHours =
        timeWithin(episodesOf(own.filter(({ verdict }) => verdict === 'fail')), range) / HOUR_MS;
      const causes = [...new Set(own.map(({ title }) => title))];
      return [{ node, gpu, uuid, simulated, episodes, failingHours, causes, lastOpenedAt: openedAt }];
    })
    .sort((a, b) => b.episodes - a.episodes || b.failingHours - a.failingHours)
    .slice(0, MOST_OFFENDERS);
}

/** The share of node time with none of the `outages` open. A node counts from when it was first known. */
export function availabilityOf(
  knownSinceMs: ReadonlyMap<string, number>,
  outages: readonly Finding[],
  range: TimeRange,
  stepMs: number,
): Pick<Reliability, 'availability' | 'points'> {
  const byNode = groupBy(outages, ({ node }) => node);
  const known = [...knownSinceMs.values()].map((fromMs) => ({ fromMs, toMs: Infinity }));
  const down = [...knownSinceMs].flatMap(([node, sinceMs]) =>
    episodesOf(byNode.get(node) ?? []).map(({ fromMs, toMs }) => ({
      fromMs: Math.max(fromMs, sinceMs),
      toMs,
    })),
  );
  function shareIn(period: TimeRange): number | null {
    const nodeTime = timeWithin(known, period);
    return nodeTime > 0 ? 1 - timeWithin(down, period) / nodeTime : null;
  }

  const points: Reliability['points'] = [];
  for (let timeMs = range.fromMs; timeMs < range.toMs; timeMs += stepMs) {
    const availability = shareIn({ fromMs: timeMs, toMs: Math.min(timeMs + stepMs, range.toMs) });
    if (availability !== null) points.push({ timeMs, availability });
  }
  return { availability: shareIn(range), points };
}
