import { groupBy } from '@gpuvitals/common';
import { DAY_MS } from '@gpuvitals/protocol';
import type { Database } from 'better-sqlite3';
import { prepared } from '../../base/database/prepared.ts';
import { holderOf, type MeasurementRow } from '../../store/runs/rows.ts';
import { type Column, createSampleReader, type StoredSample, type Subject } from './samples.ts';

/** `fresh` are the node's results that wait for a verdict. They are in the window however old they are. */
export type WindowReader = (
  subject: Subject,
  node: string,
  fresh?: readonly MeasurementRow[],
) => StoredSample[];

const FIRST_RESULTS = 5;
const SETTLED_RESULTS = 3;
const RECENT_RESULTS = 30;
/** Enough to tell whether a late result goes on with a slow stretch. */
const LEAD_IN_RESULTS = 5;

const PINNED_RUNS = `
  SELECT r.seq FROM Baseline b CROSS JOIN Recheck c ON c.id = b.campaign OR c.campaign = b.campaign
    CROSS JOIN Run r ON r.recheck = c.id
  WHERE r.node IN (SELECT value FROM json_each(?)) AND r.receivedMs <= round(unixepoch(b.pinnedAt, 'subsec') * 1000)
  ORDER BY b.pinnedAt, r.timeMs`;

/**
 * Reads what judging needs of one node's history, which costs the same however long that is: each GPU's first
 * results or its pinned ones, which no decline can move; a few from when a new setup would have settled; and
 * the recent ones. A reader is for one piece of work.
 */
export function createWindowReader(db: Database, settleDays: number): WindowReader {
  const { columnsOf, atEnd, ofRuns } = createSampleReader(db);

  /** By holder, its result in the baseline that was pinned last. */
  function readPins(columns: readonly Column[]): Map<string, StoredSample> {
    const nodes = JSON.stringify([...new Set(columns.map(({ like }) => like.node))]);
    const seqs = prepared(db, PINNED_RUNS).pluck().all(nodes) as number[];
    const inOrder = ofRuns(columns, seqs).sort(
      (a, b) => seqs.lastIndexOf(Number(a.run)) - seqs.lastIndexOf(Number(b.run)),
    );
    return new Map(inOrder.map((sample) => [holderOf(sample), { ...sample, pinned: true }]));
  }

  return (subject, node, fresh = []) => {
    const simulated = prepared(db, 'SELECT simulated FROM Node WHERE name = ?').pluck().get(node);
    if (simulated === undefined) return [];
    const ofNode = columnsOf(subject, 'node', [node], simulated === 1);
    const recent = atEnd(ofNode, { order: 'DESC', count: RECENT_RESULTS });
    const recentIds = new Set(fresh.length > 0 ? recent.map(({ id }) => id) : []);
    const older = ofRuns(ofNode, [
      ...new Set(fresh.filter(({ id }) => !recentIds.has(id)).map(({ runSeq }) => runSeq)),
    ]);
    const own = [...older, ...recent];
    const newestMs = own.reduce((newest, { timeMs }) => Math.max(newest, timeMs), 0);
    const oldestMs = own.reduce((oldest, { timeMs }) => Math.min(oldest, timeMs), Infinity);

    // A GPU's past moves with it from node to node.
    const uuids = [...new Set(own.flatMap(({ uuid }) => uuid ?? []))];
    const ofGpus = [
      ...columnsOf(subject, 'uuid', uuids, simulated === 1),
      ...ofNode.filter(({ like }) => !like.uuid),
    ];
    const samples = [
      ...[...groupBy(ofGpus, ({ like }) => holderOf(like)).values()].flatMap((columns) =>
        atEnd(columns, { order: 'ASC', count: FIRST_RESULTS }),
      ),
      ...atEnd(ofNode, { order: 'DESC', count: SETTLED_RESULTS, untilMs: newestMs - settleDays * DAY_MS }),
      ...(older.length > 0
        ? atEnd(ofNode, { order: 'DESC', count: LEAD_IN_RESULTS, untilMs: oldestMs })
        : []),
      ...own,
    ];
    const holders = new Set(own.map(holderOf));
    const pins = readPins(ofGpus);
    const kept = new Map<number, StoredSample>();
    for (const sample of samples.concat(...pins.values())) {
      const holder = holderOf(sample);
      if (holders.has(holder) && sample.timeMs >= (pins.get(holder)?.timeMs ?? 0))
        kept.set(sample.id, sample);
    }
    return [...kept.values()];
  };
}
