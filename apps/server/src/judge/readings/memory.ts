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

/** A row of NodeHealth. Memories are held like this too: as JSON, one takes a third of the room. */
export type PackedMemory = Pick<NodeMemory, 'node' | 'revision'> & Record<'health' | 'inventory', string>;

export function packMemory({ node, revision, health, inventory }: NodeMemory): PackedMemory {
  return { node, revision, health: JSON.stringify(health), inventory: JSON.stringify(inventory) };
}

export function unpackMemory({ node, revision, health, inventory }: PackedMemory): NodeMemory {
  return { node, revision, health: JSON.parse(health), inventory: JSON.parse(inventory) };
}

export function loadMemory(db: Database, node: string): PackedMemory {
  return (
    prepared<PackedMemory>(db, 'SELECT node, revision, health, inventory FROM NodeHealth WHERE node = ?').get(
      node,
    ) ?? packMemory({ node, revision: 0, health: createHealthMemory(), inventory: { gpus: {} } })
  );
}

const SAVE = `
  INSERT INTO NodeHealth (node, revision, health, inventory) VALUES (@node, @revision + 1, @health, @inventory)
  ON CONFLICT DO UPDATE SET revision = excluded.revision, health = excluded.health, inventory = excluded.inventory
  WHERE revision = excluded.revision - 1`;

/** Throws if another process has written this node since it was loaded. */
export function saveMemory(db: Database, memory: PackedMemory): void {
  if (prepared(db, SAVE).run(memory).changes === 0)
    throw new Error(`Another process has judged ${memory.node} meanwhile`);
  memory.revision++;
}
