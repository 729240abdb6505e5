import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { createHealthMemory, type HealthMemory } from '@gpuvitals/analysis';
import type { Database } from 'better-sqlite3';
import { prepared } from '../../base/database/prepared.ts';
import type { Inventory } from './inventory.ts';

export interface NodeMemory {
  node: string;
  /** That of the stored row which this grew from; 0 where there is none. */
  revision: number;
  health: HealthMemory;
  inventory: Inventory;
}

/** How a memory is held between two readings, in a tenth of the room. */
export interface PackedMemory {
  revision: number;
  deflated: string;
}

/** The quickest settings, since this is done for every message. */
const QUICK = { level: 1, windowBits: 12, memLevel: 4, chunkSize: 2048 };

export function packMemory(memory: NodeMemory): PackedMemory {
  return {
    revision: memory.revision,
    deflated: deflateRawSync(JSON.stringify(memory), QUICK).toString('latin1'),
  };
}

export function unpackMemory({ deflated }: PackedMemory): NodeMemory {
  return JSON.parse(inflateRawSync(Buffer.from(deflated, 'latin1'), QUICK).toString());
}

const LOAD = 'SELECT revision, health, inventory FROM NodeHealth WHERE node = ?';

export function loadMemory(db: Database, node: string): NodeMemory {
  const row = prepared<{ revision: number; health: string; inventory: string }>(db, LOAD).get(node);
  if (!row) return { node, revision: 0, health: createHealthMemory(), inventory: { gpus: {} } };
  return {
    node,
    revision: row.revision,
    health: JSON.parse(row.health),
    inventory: JSON.parse(row.inventory),
  };
}

const SAVE = `
  INSERT INTO NodeHealth (node, revision, health, inventory) VALUES (?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET revision = excluded.revision, health = excluded.health, inventory = excluded.inventory
  WHERE revision = excluded.revision - 1`;

/** Throws if another process has written this node since it was loaded. */
export function saveMemory(db: Database, memory: NodeMemory): void {
  const { node, revision, health, inventory } = memory;
  const saved = prepared(db, SAVE).run(node, revision + 1, JSON.stringify(health), JSON.stringify(inventory));
  if (saved.changes === 0) throw new Error(`Another process has judged ${node} meanwhile`);
  memory.revision++;
}
