import { chunksOf } from '@gpuvitals/common';
import type { AgentStatus, NodeRecord, NodeSchedulerState, Reading, Run } from '@gpuvitals/protocol';
import type { Database } from 'better-sqlite3';
import { coalesce } from '../../base/core/coalesce.ts';
import type { Core } from '../../base/core/core.ts';
import { prepared } from '../../base/database/prepared.ts';
import { sqlTime } from '../../base/database/sql-time.ts';

/** What is known of a node now. */
export interface NodeState {
  name: string;
  simulated: boolean;
  /** When its agent last spoke; absent if it never has. */
  contactMs?: number;
  agentVersion?: string;
  spoolDirectory?: string;
  /** The newest, by its own time. */
  reading?: Reading;
  // The rest is not stored.
  connected?: boolean;
  agentStatus?: AgentStatus;
  scheduler?: NodeSchedulerState;
}

export interface Nodes {
  find(name: string): NodeState | undefined;
  all(): NodeState[];
  count(): number;
  /** Changes a node in memory, adding it if it is new. It reaches the database with the next periodic save. */
  update(name: string, change: Partial<Omit<NodeState, 'name'>>): NodeState;
  /** Lists the nodes of these runs, in the transaction that stores them: judging passes over an unlisted node. */
  addNodesOf(sqlite: Database, runs: readonly Pick<Run, 'node' | 'simulated'>[]): void;
  /** Takes in the nodes and the newest readings of stored records. */
  note(records: readonly NodeRecord[]): Promise<void>;
  /** Writes these nodes now. */
  save(names: Iterable<string>): Promise<void>;
  /** Takes in what was written to the table by other means. */
  reload(): Promise<void>;
  /** Takes a node off the list until it is heard of again. Its history stays, but is no longer its state. */
  remove(name: string): Promise<void>;
}

const SAVE_INTERVAL_MS = 120_000;
const NODES_PER_WRITE = 50;

// An import beside a running server writes here too, so each column keeps the newer value.
const SAVE = `
  INSERT INTO Node (name, simulated, contactAt, agentVersion, spoolDirectory, reading, readingAt)
  SELECT value->>0, value->>1, value->>2, value->>3, value->>4, value->>5, value->>6 FROM json_each(?) WHERE true
  ON CONFLICT DO UPDATE SET
    simulated = excluded.simulated,
    contactAt = iif(contactAt > coalesce(excluded.contactAt, ''), contactAt, excluded.contactAt),
    agentVersion = coalesce(excluded.agentVersion, agentVersion),
    spoolDirectory = coalesce(excluded.spoolDirectory, spoolDirectory),
    reading = iif(readingAt > coalesce(excluded.readingAt, ''), reading, excluded.reading),
    readingAt = iif(readingAt > coalesce(excluded.readingAt, ''), readingAt, excluded.readingAt)`;

/** A row of Node without its reading, which is read only where it is news. */
interface NodeRow
  extends Record<'contactAt' | 'readingAt' | 'agentVersion' | 'spoolDirectory', string | null> {
  name: string;
  simulated: number;
}

const LIST = 'SELECT name, simulated, contactAt, readingAt, agentVersion, spoolDirectory FROM Node';

const ADD = 'INSERT OR IGNORE INTO Node (name, simulated) SELECT key, value FROM json_each(?)';

function rowOf({ name, simulated, contactMs, agentVersion, spoolDirectory, reading }: NodeState): unknown[] {
  const contactAt = contactMs && sqlTime(contactMs);
  return [
    name,
    simulated,
    contactAt,
    agentVersion,
    spoolDirectory,
    reading,
    reading && sqlTime(reading.time),
  ];
}

function isNewer(reading: Pick<Reading, 'time'>, than: Reading | undefined): boolean {
  return !than || Date.parse(reading.time) > Date.parse(than.time);
}

export async function createNodes({ db, events, lifecycle }: Core): Promise<Nodes> {
  const nodes = new Map<string, NodeState>();
  const unsaved = new Set<string>();
  const due = new Set<string>();
  let saving = new Set<string>();

  function update(name: string, change: Partial<NodeState>): NodeState {
    const node = Object.assign(nodes.get(name) ?? { name, simulated: false }, change);
    nodes.set(name, node);
    unsaved.add(name);
    events.emit('nodeChanged', { node: name });
    return node;
  }

  // Nodes that appear together share a commit.
  const saveDue = coalesce(async () => {
    const all = [...due];
    due.clear();
    for (const some of chunksOf(all, NODES_PER_WRITE)) {
      saving = new Set(some);
      try {
        await db.write(async (_tx, sqlite) => {
          // Marked as the rows are made: a change during the write marks its node again.
          for (const name of some) unsaved.delete(name);
          const rows = some.flatMap((name) => nodes.get(name) ?? []).map(rowOf);
          prepared(sqlite, SAVE).run(JSON.stringify(rows));
        });
      } catch (error) {
        for (const name of some) unsaved.add(name);
        throw error;
      } finally {
        saving.clear();
      }
    }
  });

  async function save(names: Iterable<string>): Promise<void> {
    const some = [...names];
    for (const name of some) due.add(name);
    if (some.length > 0) await saveDue();
  }

  function forget(name: string): void {
    nodes.delete(name);
    events.emit('nodeRetired', { node: name });
    events.emit('nodeChanged', { node: name });
  }

  /** Another process may have undone the import that brought a node, or its reading. */
  function dropWithdrawn(rows: readonly NodeRow[], wereSaved: Set<string>): void {
    const stored = new Map(rows.map((row) => [row.name, row]));
    for (const { name, contactMs, scheduler, reading } of nodes.values()) {
      if (contactMs !== undefined || !wereSaved.has(name) || unsaved.has(name)) continue;
      if (!stored.has(name) && !scheduler) forget(name);
      else if (reading && !stored.get(name)?.readingAt) update(name, { reading: undefined });
    }
  }

  function storedReading(name: string): Reading | undefined {
    const json = prepared<string | null>(db.sqlite, 'SELECT reading FROM Node WHERE name = ?')
      .pluck()
      .get(name);
    return JSON.parse(json ?? 'null') ?? undefined;
  }

  async function load(): Promise<void> {
    const before = new Set([...nodes.keys()].filter((name) => !unsaved.has(name) && !saving.has(name)));
    const rows = prepared<NodeRow>(db.sqlite, LIST).all();
    dropWithdrawn(rows, before);
    for (const { name, simulated, contactAt, readingAt, agentVersion, spoolDirectory } of rows) {
      const held = nodes.get(name);
      if (!held) {
        update(name, {
          simulated: simulated === 1,
          reading: storedReading(name),
          contactMs: contactAt ? Date.parse(contactAt) : undefined,
          agentVersion: agentVersion ?? undefined,
          spoolDirectory: spoolDirectory ?? undefined,
        });
        unsaved.delete(name);
      } else if (readingAt && isNewer({ time: readingAt }, held.reading))
        update(name, { reading: storedReading(name) });
    }
  }

  function addNodesOf(sqlite: Database, runs: readonly Pick<Run, 'node' | 'simulated'>[]): void {
    const kinds = runs.map(({ node, simulated = false }) => [node, nodes.get(node)?.simulated ?? simulated]);
    prepared(sqlite, ADD).run(JSON.stringify(Object.fromEntries(kinds)));
  }

  async function note(records: readonly NodeRecord[]): Promise<void> {
    const firstSeen = new Set<string>();
    for (const { kind, data } of records) {
      const held = nodes.get(data.node);
      if (!held) update(data.node, { simulated: kind === 'run' && data.simulated === true });
      if (!held || (kind === 'reading' && !held.reading)) firstSeen.add(data.node);
      if (kind === 'reading' && isNewer(data, held?.reading)) update(data.node, { reading: data });
    }
    await save(firstSeen);
  }

  await load();
  events.on('changedElsewhere', load);
  lifecycle.every(SAVE_INTERVAL_MS, 'Saving nodes', () => save(unsaved));
  lifecycle.onClose(() => save(unsaved));

  return {
    find: (name) => nodes.get(name),
    all: () => [...nodes.values()],
    count: () => nodes.size,
    update,
    addNodesOf,
    note,
    save,
    reload: load,
    async remove(name): Promise<void> {
      await db.write(async (tx) => {
        await tx.node.deleteMany({ where: { name } });
        await tx.latestRun.deleteMany({ where: { node: name } });
      });
      forget(name);
    },
  };
}
