import { createQueue, type Finding, type Problem } from '@gpuvitals/protocol';
import type { Core } from '../core/core.ts';
import type { Prisma } from '../generated/client.ts';
import { changesOf, type Statement } from './changes.ts';
import { findingOf, problemColumns } from './rows.ts';

export interface FindingQuery {
  node?: string;
  uuid?: string;
  state?: 'open' | 'closed' | 'all';
  /** Those that were open at some time in this range. */
  fromMs?: number;
  toMs?: number;
  limit?: number;
}

export interface Findings {
  /**
   * Makes one source's open findings on one node equal to `problems`: opens the new, updates the changed and
   * closes the rest. It costs no write when nothing differs, so state the whole truth as often as you like.
   */
  reconcile(statement: Statement): Promise<void>;
  /** From memory: on one node (null is the fleet), or everywhere. */
  open(node?: string | null): Finding[];
  /** From the database, newest first. */
  list(query: FindingQuery): Promise<Finding[]>;
}

export async function createFindings({ db, events }: Core): Promise<Findings> {
  const openByNode = new Map<string | null, Finding[]>();
  const queue = createQueue();

  function open(node?: string | null): Finding[] {
    return node === undefined ? [...openByNode.values()].flat() : (openByNode.get(node) ?? []);
  }

  async function list({ node, uuid, state = 'all', fromMs, toMs, limit }: FindingQuery): Promise<Finding[]> {
    const where: Prisma.FindingWhereInput = { node, uuid };
    if (state !== 'all') where.closedAt = state === 'open' ? null : { not: null };
    if (toMs !== undefined) where.openedAt = { lte: new Date(toMs) };
    if (fromMs !== undefined) where.OR = [{ closedAt: null }, { closedAt: { gte: new Date(fromMs) } }];
    const rows = await db.read.finding.findMany({ where, orderBy: { openedAt: 'desc' }, take: limit });
    return rows.map(findingOf);
  }

  function announce(node: string | null): void {
    if (node !== null) events.emit('nodeChanged', { node });
    events.emit('changed', { topic: 'findings' });
  }

  async function load(): Promise<void> {
    const stored = await list({ state: 'open' });
    const touched = new Set([...openByNode.keys(), ...stored.map(({ node }) => node)]);
    openByNode.clear();
    for (const finding of stored) openByNode.set(finding.node, [...open(finding.node), finding]);
    touched.forEach(announce);
  }

  async function apply(statement: Statement): Promise<void> {
    const { source, node, simulated = false } = statement;
    const changes = changesOf(open(node), statement);
    if (!changes) return;
    const time = new Date(statement.time);
    const columnsOf = (problem: Problem): ReturnType<typeof problemColumns> => problemColumns(problem, time);
    const done = await db.write(async (tx) => {
      const update = async (id: number, data: Prisma.FindingUpdateInput): Promise<Finding> =>
        findingOf(await tx.finding.update({ where: { id }, data }));
      const create = async (problem: Problem): Promise<Finding> =>
        findingOf(
          await tx.finding.create({
            data: { ...columnsOf(problem), source, node, simulated, openedAt: time },
          }),
        );
      return {
        opened: await Promise.all(changes.toOpen.map(create)),
        updated: await Promise.all(changes.toUpdate.map(({ id, problem }) => update(id, columnsOf(problem)))),
        closed: await Promise.all(changes.toClose.map(({ id }) => update(id, { closedAt: time }))),
      };
    });
    const replaced = new Set([...done.updated, ...done.closed].map(({ id }) => id));
    openByNode.set(node, [
      ...open(node).filter(({ id }) => !replaced.has(id)),
      ...done.updated,
      ...done.opened,
    ]);
    events.emit('findings', done);
    announce(node);
  }

  await load();
  events.on('changedElsewhere', () => queue.add(load));
  return { reconcile: (statement) => queue.add(() => apply(statement)), open, list };
}
