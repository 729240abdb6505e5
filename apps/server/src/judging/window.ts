import { DAY_MS, groupBy } from '@gpuvitals/protocol';
import type { Database } from 'better-sqlite3';
import { holderOf, isOfCampaign, type MeasurementRow, OWN_LABELS } from './rows.ts';

/** A metric with one set of labels: what is judged in one go. */
export interface Topic {
  metric: string;
  labels: string;
}

export interface Window {
  rows: MeasurementRow[];
  pinned: Set<MeasurementRow>;
}

const FIRST_RESULTS = 5;
const SETTLED_RESULTS = 3;
const RECENT_RESULTS = { least: 8, most: 60 };
/** Recent results of all nodes together. It bounds a pass's time and memory, whatever the fleet's size. */
const RECENT_BUDGET = 30_000;

const OF_TOPIC = `metric = @metric AND ${OWN_LABELS} = @labels`;

/** The rows at the first or last `@count` times up to `@untilMs`. */
function atEnd(holder: string, order: 'ASC' | 'DESC'): string {
  const mine = `${holder} AND ${OF_TOPIC} AND simulated = @simulated`;
  const times = `SELECT DISTINCT timeMs FROM Measurement WHERE ${mine} AND timeMs <= @untilMs ORDER BY timeMs ${order} LIMIT @count`;
  return `SELECT * FROM Measurement WHERE ${mine} AND timeMs IN (${times})`;
}

/**
 * Reads what judging needs of a long history: each GPU's first results or its pinned ones, which no decline
 * can move; a few from when a new setup would have settled; and the recent ones.
 */
export function createWindowReader(db: Database, settleDays: number): (topic: Topic) => Window {
  const nodes = db
    .prepare<[], { node: string; simulated: number }>('SELECT name AS node, simulated FROM Node')
    .all();
  const prepare = (sql: string): ((values: object) => MeasurementRow[]) => {
    const statement = db.prepare<object, MeasurementRow>(sql);
    return (values) => statement.all(values);
  };
  const lastOfNode = prepare(atEnd('node = @node', 'DESC'));
  const firstOfNode = prepare(atEnd('node = @node AND uuid IS NULL', 'ASC'));
  const firstOfGpu = prepare(atEnd('uuid = @uuid', 'ASC'));
  const allPinned = prepare(`
    SELECT m.* FROM Baseline b CROSS JOIN Run ON ${isOfCampaign('b.campaign')} CROSS JOIN Measurement m ON m.runSeq = Run.seq
    WHERE +${OF_TOPIC} AND Run.receivedAt <= b.pinnedAt ORDER BY b.pinnedAt, m.timeMs`);
  const share = Math.floor(RECENT_BUDGET / nodes.length);
  const count = Math.min(RECENT_RESULTS.most, Math.max(RECENT_RESULTS.least, share));

  return (topic) => {
    const pins = new Map(allPinned(topic).map((row) => [holderOf(row), row]));
    const rows = new Map<number, MeasurementRow>();
    for (const node of nodes) {
      const recent = lastOfNode({ ...topic, ...node, untilMs: Infinity, count });
      if (recent.length === 0) continue;
      const newestMs = recent.reduce((newest, row) => Math.max(newest, row.timeMs), 0);
      const holders = groupBy(recent, holderOf);
      const wanted = { ...topic, ...node, untilMs: Infinity, count: FIRST_RESULTS };
      const earlier = [
        ...[...new Set(recent.map((row) => row.uuid))].flatMap((uuid) =>
          uuid === null ? firstOfNode(wanted) : firstOfGpu({ ...wanted, uuid }),
        ),
        ...lastOfNode({ ...wanted, untilMs: newestMs - settleDays * DAY_MS, count: SETTLED_RESULTS }),
      ];
      const ownPins = [...holders.keys()].flatMap((holder) => pins.get(holder) ?? []);
      for (const row of [...earlier, ...recent, ...ownPins]) {
        const holder = holderOf(row);
        if (holders.has(holder) && row.timeMs >= (pins.get(holder)?.timeMs ?? 0)) rows.set(row.id, row);
      }
    }
    return { rows: [...rows.values()], pinned: new Set(pins.values()) };
  };
}
