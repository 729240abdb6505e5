import { createNodeHealth, type NodeHealth } from '@gpuvitals/analysis';
import { asJson, type Transaction } from '../database/database.ts';
import type { Inventory } from './inventory.ts';

export interface NodeMemory {
  node: string;
  /** That of the stored row which this grew from; 0 where there is none. */
  revision: number;
  health: NodeHealth;
  inventory: Inventory;
}

export async function loadMemory(db: Transaction, node: string): Promise<NodeMemory> {
  const row = await db.nodeHealth.findUnique({ where: { node } });
  return (
    (row as NodeMemory | null) ?? { node, revision: 0, health: createNodeHealth(), inventory: { gpus: {} } }
  );
}

/** Throws if another process has written this node since it was loaded. */
export async function saveMemory(tx: Transaction, memory: NodeMemory): Promise<void> {
  const { node, revision } = memory;
  const data = { revision: revision + 1, health: asJson(memory.health), inventory: asJson(memory.inventory) };
  if (revision === 0) await tx.nodeHealth.create({ data: { node, ...data }, select: { node: true } });
  else await tx.nodeHealth.update({ where: { node, revision }, data, select: { node: true } });
  memory.revision++;
}
