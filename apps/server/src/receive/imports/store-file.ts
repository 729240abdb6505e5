// A file goes in whole or not at all, yet never in one long transaction, which would hold up the agents:
//   storing    its runs and records are written in batches. Nothing judges them, and a crash takes them out again.
//   finishing  one commit has handed the runs to judging. Its readings and events are on their way to the health
//              rules, and after a crash they go on from there.
//   imported

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chunksOf } from '@gpuvitals/common';
import { describeCounts } from '@gpuvitals/formats';
import { compressHostList, InputError } from '@gpuvitals/protocol';
import type { Audit } from '../../base/audit/audit.ts';
import type { Core, Needs } from '../../base/core/core.ts';
import { tryLock, type Unlock } from '../../base/database/lock.ts';
import { prepared } from '../../base/database/prepared.ts';
import type { Ingest } from '../../store/ingest.ts';
import type { Nodes } from '../../store/nodes/store.ts';
import { removeRuns } from '../../store/runs/remove.ts';
import { notePresent, type PlacedRun, placeRun } from '../../store/runs/save.ts';
import type { Outline, PassiveRecord, RunBatches } from './outline.ts';
import { unstoredPart } from './unstored.ts';

export type Importing = Needs<{ ingest: Ingest; nodes: Nodes; audit: Audit }>;

export interface StoreOptions {
  actor: string;
  onProgress?(storedRuns: number, allRuns: number): void;
}

const RECORDS_PER_WRITE = 500;
/** Long enough for another process that waits to write to take its turn. */
const PAUSE_MS = 6;
const LOCK_RETRY_MS = 200;

const HOLD_RECORD = `
  INSERT INTO ImportedRecord (importId, node, timeMs, event, waiting)
  SELECT @importId, @node, @timeMs, @event, @waiting
  WHERE NOT EXISTS (SELECT 1 FROM FaultEvent WHERE node = @node AND id = @event)`;

/** Whoever stores, undoes or finishes an import holds this lock, so an unfinished import with no holder broke off. */
export function tryImportLock({ config }: Core): Unlock | undefined {
  return tryLock(join(config.server.data, 'import.lock'));
}

export async function withImportLock<Result>(core: Core, work: () => Promise<Result>): Promise<Result> {
  let unlock = tryImportLock(core);
  for (; !unlock; unlock = tryImportLock(core)) {
    refuseWhileStopping(core);
    await sleep(LOCK_RETRY_MS);
  }
  try {
    return await work();
  } finally {
    unlock();
  }
}

function refuseWhileStopping({ lifecycle }: Core): void {
  if (lifecycle.stopping.aborted)
    throw new InputError('The server is stopping. Nothing was changed: try again later');
}

async function rollBack({ db }: Core, id: number, nodes: readonly string[]): Promise<void> {
  await removeRuns(db, { importId: id }, nodes);
  await db.write((tx) => tx.import.deleteMany({ where: { id } }));
}

/** The health rules take a node's records together, since a reading explains the events around it. */
async function passOnRecords({ db, ingest }: Importing, importId: number): Promise<void> {
  const waiting = { importId, waiting: { not: null } };
  for (const { node } of await db.read.importedRecord.groupBy({ by: ['node'], where: waiting })) {
    const sql = 'SELECT waiting FROM ImportedRecord WHERE importId = ? AND node = ? ORDER BY id';
    const texts = prepared<string>(db.sqlite, sql).pluck().all(importId, node);
    const records: PassiveRecord[] = texts.map((text) => JSON.parse(text));
    await ingest.store(records, { origin: 'import', receivedAt: new Date(), clockCorrectionMs: 0 });
    await db.write((tx) =>
      tx.importedRecord.updateMany({ where: { importId, node }, data: { waiting: null } }),
    );
  }
  await db.write((tx) => tx.import.update({ where: { id: importId }, data: { state: 'imported' } }));
}

/** Takes out, or finishes, what a crash left half done. Call it with the lock held. */
export async function finishBrokenImports(services: Importing): Promise<void> {
  const broken = await services.db.read.import.findMany({
    where: { state: { in: ['storing', 'finishing'] } },
  });
  for (const { id, state, nodes } of broken) {
    if (state === 'storing') await rollBack(services, id, nodes as string[]);
    // One that cannot be finished is reported, and keeps no other file out.
    else await services.events.attempt('Finishing an import', () => passOnRecords(services, id));
  }
}

/** Gives the newest of the stored runs for each layout and outcome, which are all that can be a node's present state. */
async function storeRuns(
  services: Core,
  importId: number,
  runs: RunBatches,
  onBatch: (runs: number) => void,
): Promise<PlacedRun[]> {
  const newest = new Map<string, PlacedRun>();
  const arrival = { importId, origin: 'import', receivedMs: Date.now(), clockCorrectionMs: 0 };
  for await (const batch of runs) {
    refuseWhileStopping(services);
    await services.db.write(async (_tx, sqlite) => {
      for (const run of batch) {
        const part = unstoredPart(sqlite, run, importId);
        const placed = part && placeRun(sqlite, part, arrival);
        if (!placed) continue;
        const key = `${placed.layout} ${placed.outcome}`;
        if (placed.timeMs >= (newest.get(key)?.timeMs ?? -Infinity)) newest.set(key, placed);
      }
    });
    onBatch(batch.length);
    await sleep(PAUSE_MS);
  }
  return [...newest.values()].sort((a, b) => a.seq - b.seq);
}

async function holdRecords({ db }: Core, importId: number, records: readonly PassiveRecord[]): Promise<void> {
  for (const some of chunksOf(records, RECORDS_PER_WRITE)) {
    await db.write(async (_tx, sqlite) => {
      for (const record of some) {
        const { node, time } = record.data;
        const event = record.kind === 'event' ? record.data.id : null;
        const waiting = JSON.stringify(record);
        prepared(sqlite, HOLD_RECORD).run({ importId, node, timeMs: Date.parse(time), event, waiting });
      }
    });
  }
}

/** Gives the import's id, or nothing where all the file's runs were there already. Call it with the lock held. */
export async function storeFile(
  services: Importing,
  file: Outline,
  runs: RunBatches,
  { actor, onProgress }: StoreOptions,
): Promise<number | undefined> {
  const { db, events, nodes, audit } = services;
  const { name, digest, counts, passive } = file;
  const names = [...file.newestMs.keys()].sort();
  const data = { name, counts, nodes: names, importedAt: new Date(), importedBy: actor, state: 'storing' };
  const { id } = await db.write((tx) => tx.import.create({ data }));
  let newest: PlacedRun[];
  try {
    let done = 0;
    newest = await storeRuns(services, id, runs, (more) => {
      done += more;
      onProgress?.(done, counts.runs);
    });
    if (counts.runs > 0 && newest.length === 0 && passive.length === 0) {
      await rollBack(services, id, []);
      return undefined;
    }
    await holdRecords(services, id, passive);
    await db.write(async (tx, sqlite) => {
      nodes.addNodesOf(sqlite, newest);
      for (const run of newest) notePresent(sqlite, run);
      await tx.$executeRaw`INSERT INTO PendingRun (seq) SELECT seq FROM Run WHERE importId = ${id}`;
      await tx.import.update({ where: { id }, data: { digest, state: 'finishing' } });
      const detail = [describeCounts(counts), compressHostList(names)].filter(Boolean).join(' on ');
      await audit.record({ actor, action: 'file.import', target: name, detail }, tx);
    });
  } catch (error) {
    // If this fails too, as it may on a full disk, the server or the next import does it.
    await rollBack(services, id, names).catch(() => undefined);
    throw error;
  }
  await nodes.reload();
  events.emit('runsStored', undefined);
  await events.attempt('Finishing an import', () => passOnRecords(services, id));
  events.emit('changed', { topic: 'imports' });
  return id;
}
