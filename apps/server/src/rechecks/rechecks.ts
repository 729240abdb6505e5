import { randomUUID } from 'node:crypto';
import {
  compressHostList,
  expandHostList,
  InputError,
  type Recheck,
  type RecheckRequest,
} from '@gpuvitals/protocol';
import { asJson } from '../database/database.ts';
import type { Needs } from '../services.ts';
import { AGENT_AWAY, createDispatch } from './dispatch.ts';
import { ordersOf } from './orders.ts';
import { recheckOf } from './store.ts';

export interface Rechecks {
  /** Resolves once it is stored. */
  create(request: RecheckRequest, by: string): Promise<Recheck>;
  find(id: string): Promise<Recheck | undefined>;
  /** Newest first. With `node`, each has that node's target alone. */
  list(query: { node?: string; limit: number }): Promise<Recheck[]>;
}

export function createRechecks(services: Needs<'agents' | 'audit' | 'nodes' | 'tokens'>): Rechecks {
  const { db, events, profileOf, audit, nodes, tokens } = services;
  const dispatch = createDispatch(services);

  /** A node may be away, or not have come yet; one that nothing names is a slip of the keyboard. */
  async function refuseUnknown(names: readonly string[]): Promise<void> {
    const named = await tokens.namedHosts();
    const unknown = names.filter((name) => !nodes.find(name) && !profileOf(name) && !named.has(name));
    if (unknown.length > 0)
      throw new InputError(`No such node is known: ${compressHostList(unknown).slice(0, 500)}`);
  }

  return {
    async create(request, by): Promise<Recheck> {
      const names = expandHostList(request.nodes);
      const probes = ordersOf(request);
      await refuseUnknown(names);
      const now = new Date();
      const targets = names.map((node) => ({ node, state: 'waiting', detail: AGENT_AWAY, updatedAt: now }));
      const row = await db.write(async (tx) => {
        const detail = request.probes.join(', ');
        await audit.record(
          { actor: by, action: 'recheck.create', target: compressHostList(names), detail },
          tx,
        );
        return tx.recheck.create({
          data: {
            id: randomUUID(),
            createdAt: now,
            createdBy: by,
            probes: asJson(probes),
            targets: { createMany: { data: targets } },
          },
          include: { targets: true },
        });
      });
      events.emit('changed', { topic: 'rechecks' });
      await dispatch();
      return recheckOf(row);
    },
    async find(id): Promise<Recheck | undefined> {
      const row = await db.read.recheck.findUnique({ where: { id }, include: { targets: true } });
      return row ? recheckOf(row) : undefined;
    },
    async list({ node, limit }): Promise<Recheck[]> {
      const rows = await db.read.recheck.findMany({
        where: { targets: { some: { node } } },
        include: { targets: { where: { node } } },
        orderBy: { createdAt: 'desc' },
        take: limit,
      });
      return rows.map(recheckOf);
    },
  };
}
