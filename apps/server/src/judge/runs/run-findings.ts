import {
  followProblems,
  identityOf,
  isLasting,
  outcomeOf,
  type ProblemEpisode,
  type RunOutcome,
} from '@gpuvitals/analysis';
import { groupBy } from '@gpuvitals/common';
import type { Finding, Run } from '@gpuvitals/protocol';
import type { Needs } from '../../base/core/core.ts';
import type { Findings } from '../../store/findings/store.ts';
import type { Nodes } from '../../store/nodes/store.ts';
import { readRuns } from '../../store/runs/read.ts';
import { IS_OF_NODES_PROBE } from '../../store/runs/rows.ts';

type Dependencies = Needs<{ findings: Findings; nodes: Nodes }>;

const SOURCE_PREFIX = 'probe:';

const IN_RANGE = `${IS_OF_NODES_PROBE} AND simulated = ? AND timeMs BETWEEN ? AND ? ORDER BY timeMs, seq`;

function readOutcomes(
  { db }: Dependencies,
  like: Run,
  from: string,
  to = '9999-01-01',
): (RunOutcome & Pick<Run, 'id'>)[] {
  const values = [like.node, like.probe, Number(like.simulated), Date.parse(from), Date.parse(to)];
  return readRuns(db.sqlite, { where: IN_RANGE, values }).map((run) => ({
    ...outcomeOf(run),
    id: run.id,
    // Which node of a group is at fault is for its campaign to find.
    ...(run.peers && { outcome: 'done', problems: [] }),
    ...(run.isRawResultRemoved && { isBare: false }),
  }));
}

/** Takes one probe's findings on one node through its new runs and, if one of them is late, all that followed it. */
async function followProbe(services: Dependencies, fresh: readonly Run[]): Promise<void> {
  const { findings } = services;
  const first = fresh.reduce((a, b) => (b.time < a.time ? b : a));
  const { node, probe, simulated } = first;
  const isOwn = (finding: Finding): boolean =>
    finding.simulated === simulated && finding.source.split('/')[0] === SOURCE_PREFIX + probe;
  const open = findings.open(node).filter(isOwn);
  if (
    open.length === 0 &&
    fresh.every(({ problems, outcome }) => problems.length === 0 && outcome === 'done')
  )
    return;

  const episodeOf = (finding: Finding): ProblemEpisode => {
    const { source, openedAt, updatedAt } = finding;
    const neighbours = readOutcomes(services, first, openedAt, openedAt).flatMap(({ gpus }) =>
      gpus.map(({ uuid }) => uuid),
    );
    return {
      problem: finding,
      slot: source.slice(SOURCE_PREFIX.length),
      since: openedAt,
      lastSeen: updatedAt,
      neighbours,
    };
  };
  const freshIds = new Set(fresh.map(({ id }) => id));
  // A wrong answer that was judged before is open already, or a person has dismissed it.
  const runs = readOutcomes(services, first, first.time).map((run) =>
    freshIds.has(run.id) ? run : { ...run, problems: run.problems.filter((problem) => !isLasting(problem)) },
  );
  const before = open
    .filter((finding) => finding.openedAt <= first.time || isLasting(finding))
    .map(episodeOf);
  const episodes = followProblems(runs, before);

  for (const { problem, slot, since, until } of episodes) {
    if (!until) continue;
    const place = { source: SOURCE_PREFIX + slot, node, simulated };
    const was = before.find(
      (each) =>
        each.slot === slot && each.since === since && identityOf(each.problem) === identityOf(problem),
    );
    if (was)
      await findings.reconcile({
        ...place,
        time: until,
        problems: [],
        covers: (finding) => identityOf(finding) === identityOf(problem),
      });
    else await findings.recordPast({ ...place, problem, since, until });
  }
  for (const { problem, slot, since, lastSeen, until } of episodes) {
    if (until) continue;
    const problems = [{ ...problem, since }];
    await findings.reconcile({
      source: SOURCE_PREFIX + slot,
      node,
      simulated,
      time: lastSeen,
      problems,
      covers: () => false,
    });
  }
}

/** Turns what runs found not to work into findings. Doing it twice changes nothing. */
export async function stateRunFindings(services: Dependencies, runs: readonly Run[]): Promise<void> {
  // Made-up rows in a real node's file are history, and no more.
  const counted = runs.filter(({ node, simulated }) => !simulated || services.nodes.find(node)?.simulated);
  for (const fresh of groupBy(
    counted,
    ({ node, probe, simulated }) => `${node} ${probe} ${simulated}`,
  ).values()) {
    await followProbe(services, fresh);
  }
}
