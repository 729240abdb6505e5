import type { ProbeOrder, RecheckState } from '@gpuvitals/protocol';
import { createQueue } from '../core/queue.ts';
import { recordsOfKind } from '../ingest/ingest.ts';
import type { Needs } from '../services.ts';
import { UNFINISHED } from './store.ts';

export const AGENT_AWAY = "Waiting for the node's agent to connect";

const RESEND_INTERVAL_MS = 15_000;

/** Sends each node the probes that it still owes, and returns the function that does so now. */
export function createDispatch({
  db,
  events,
  lifecycle,
  agents,
}: Needs<'agents'>): (node?: string) => Promise<void> {
  const queue = createQueue();

  async function setState(
    recheckId: string,
    node: string,
    state: RecheckState,
    detail: string,
  ): Promise<void> {
    const where = { recheckId, node, state: { in: UNFINISHED }, NOT: { state, detail } };
    if ((await db.read.recheckTarget.count({ where })) === 0) return;
    await db.write((tx) =>
      tx.recheckTarget.updateMany({ where, data: { state, detail, updatedAt: new Date() } }),
    );
    events.emit('changed', { topic: 'rechecks' });
  }

  async function advance(only?: string): Promise<void> {
    const targets = await db.read.recheckTarget.findMany({
      where: { node: only, state: { in: UNFINISHED } },
      include: { recheck: true },
      orderBy: { recheck: { createdAt: 'asc' } },
    });
    for (const { recheck, node, detail } of targets) {
      const runs = await db.read.run.findMany({
        where: { recheck: recheck.id, node },
        select: { probe: true },
      });
      const probes = (recheck.probes as ProbeOrder[]).filter(
        ({ id }) => !runs.some(({ probe }) => probe === id),
      );
      if (probes.length === 0) await setState(recheck.id, node, 'done', '');
      else if (!agents.send(node, { type: 'probe', recheck: recheck.id, probes })) {
        await setState(recheck.id, node, 'waiting', AGENT_AWAY);
      } else if (detail === AGENT_AWAY) await setState(recheck.id, node, 'waiting', 'Sent to the node');
    }
  }

  const dispatch = (node?: string): Promise<void> => queue.add(() => advance(node));
  events.on('agentConnected', ({ node }) => dispatch(node));
  events.on('agentDisconnected', ({ node }) => dispatch(node));
  events.on('agentProgress', ({ recheck, node, state, detail }) =>
    queue.add(() => setState(recheck, node, state, detail)),
  );
  events.on('stored', async ({ records }) => {
    const answered = recordsOfKind(records, 'run').filter(({ recheck }) => recheck !== null);
    for (const node of new Set(answered.map((run) => run.node))) await dispatch(node);
  });
  lifecycle.every(RESEND_INTERVAL_MS, 'Dispatching rechecks', dispatch);
  return dispatch;
}
