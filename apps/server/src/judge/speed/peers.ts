import { speedTraitsOf } from '@gpuvitals/analysis';
import { groupBy } from '@gpuvitals/common';
import type { Core } from '../../base/core/core.ts';
import type { Subject } from './samples.ts';

/** A median of this many nodes is as good as one of thousands, so learning a fleet costs the same at any size. */
const SAMPLED_NODES = 128;

export function speedSubjects({ db }: Core): Subject[] {
  return db.sqlite
    .prepare<[], Subject & { unit: string }>(
      'SELECT metric, labels, unit FROM MeasuredSubject GROUP BY metric, labels',
    )
    .all()
    .filter((subject) => speedTraitsOf({ ...subject, labels: JSON.parse(subject.labels) }))
    .map(({ metric, labels }) => ({ metric, labels }));
}

/** The nodes that have results for a subject, and of each GPU model and profile those with the newest. */
export function measuredNodes(
  { db, profileOf }: Core,
  subject: Subject,
): { all: string[]; sampled: string[] } {
  const rows = db.sqlite
    .prepare<Subject, { node: string; kind: string }>(
      `SELECT node, simulated || model AS kind FROM MeasuredSubject CROSS JOIN Node ON name = node
       WHERE metric = @metric AND labels = @labels ORDER BY timeMs DESC`,
    )
    .all(subject);
  const kinds = groupBy(rows, ({ node, kind }) => `${kind} ${profileOf(node)?.name}`);
  const namesOf = (some: readonly { node: string }[]): string[] => [...new Set(some.map(({ node }) => node))];
  return {
    all: namesOf(rows),
    sampled: namesOf([...kinds.values()].flatMap((alike) => alike.slice(0, SAMPLED_NODES))),
  };
}
