import { applyPassingRecheck, type HealthContext, healthProblems } from '@gpuvitals/analysis';
import { createQueue, DAY_MS, isoTime, type NodeRecord, type Problem } from '@gpuvitals/protocol';
import type { Origin } from '../core/events.ts';
import type { Needs } from '../services.ts';
import { foldRecords } from './fold.ts';
import { saveHistory, withoutRepeats } from './history.ts';
import { loadMemory, type NodeMemory, saveMemory } from './memory.ts';
import { passedRecheckAt } from './passing-recheck.ts';

/** Whatever opens or closes a finding is saved at once. The rest, such as counters, can wait. */
const SAVE_INTERVAL_MS = 600_000;
const NODES_PER_WRITE = 50;
/** The scheduler tells of jobs now, which says nothing about an older reading. */
const JOBS_APPLY_MS = 90_000;

export interface Health {
  /** Writes what the rules have learnt since the last write. */
  save(): Promise<void>;
}

/** Judges readings and events into findings as they are stored, and keeps each node's history. */
export function createHealth(services: Needs<'ingest' | 'nodes' | 'findings' | 'jobs'>): Health {
  const { config, db, events, lifecycle, profileOf, ingest, nodes, findings, jobs } = services;
  const settings = config.health;
  const memories = new Map<string, NodeMemory>();
  const unsaved = new Set<string>();
  const queue = createQueue();

  function contextAt(node: string, timeMs: number): HealthContext {
    const present = Date.now() - timeMs < JOBS_APPLY_MS ? jobs.presentOn(node) : undefined;
    return {
      settings,
      profile: profileOf(node),
      jobs: present?.map(({ id, mpsRequested, startedAt }) => ({
        id,
        mpsRequested,
        startedMs: startedAt ? Date.parse(startedAt) : undefined,
      })),
    };
  }

  function state(node: string, time: string, problems: Problem[]): Promise<void> {
    return findings.reconcile({
      source: 'health',
      node,
      time,
      problems,
      simulated: nodes.find(node)?.simulated,
    });
  }

  async function closeOnPass({ node, health }: NodeMemory, records: NodeRecord[]): Promise<boolean> {
    const reading = nodes.find(node)?.reading;
    const before = health.passedMs;
    for (const id of new Set(records.map(({ kind, data }) => (kind === 'run' ? data.recheck : null)))) {
      const beganMs = id && reading && (await passedRecheckAt(db.read, id, reading));
      if (beganMs) applyPassingRecheck(health, beganMs);
    }
    return health.passedMs !== before;
  }

  async function judge(node: string, records: NodeRecord[], origin: Origin): Promise<void> {
    const memory = memories.get(node) ?? (await loadMemory(db.read, node));
    // If anything below fails, the batch comes again and must find the memory as it is stored.
    memories.delete(node);
    const passive = await withoutRepeats(
      db.read,
      node,
      records.filter((record) => record.kind !== 'run'),
    );
    const presentMs = Date.parse(nodes.find(node)?.reading?.time ?? '');
    const folded = foldRecords(memory, passive, {
      origin,
      presentMs,
      contextAt: (timeMs) => contextAt(node, timeMs),
    });
    const hasPassed = await closeOnPass(memory, records);

    if (hasPassed || origin === 'import' || Object.values(folded).some((list) => list.length > 0)) {
      await db.write(async (tx) => {
        await saveHistory(tx, node, folded, settings);
        await saveMemory(tx, memory);
      });
      unsaved.delete(node);
      events.emit('changed', { topic: `node:${node}` });
      if (folded.changes.length > 0) events.emit('changed', { topic: 'inventory' });
    } else unsaved.add(node);
    memories.set(node, memory);

    for (const { time, problems } of folded.steps) await state(node, time, problems);
    const lastMs = records.reduce(
      (last, { data }) => Math.max(last, Date.parse(data.time)),
      memory.health.readMs ?? 0,
    );
    await state(node, isoTime(lastMs), healthProblems(memory.health, { settings }));
  }

  async function saveSome(names: string[]): Promise<void> {
    const some = names.filter((name) => unsaved.delete(name)).flatMap((name) => memories.get(name) ?? []);
    try {
      await db.write(async (tx) => {
        for (const memory of some) await saveMemory(tx, memory);
      });
    } catch (error) {
      for (const { node } of some) memories.delete(node);
      throw error;
    }
  }

  async function saveAll(): Promise<void> {
    const names = [...unsaved];
    while (names.length > 0) await queue.add(() => saveSome(names.splice(0, NODES_PER_WRITE)));
  }

  async function dropOutdated(): Promise<void> {
    for (const { node, revision } of await db.read.nodeHealth.findMany({
      select: { node: true, revision: true },
    })) {
      if (memories.get(node)?.revision !== revision) memories.delete(node);
    }
  }

  /** A retired node that comes back is judged afresh. */
  async function forget(node: string): Promise<void> {
    memories.delete(node);
    await db.write((tx) => tx.nodeHealth.deleteMany({ where: { node } }));
  }

  ingest.afterCommit(async (records, { origin }) => {
    const byNode = new Map<string, NodeRecord[]>();
    for (const record of records) {
      if (record.kind === 'run' && !record.data.recheck) continue;
      if (!byNode.has(record.data.node)) byNode.set(record.data.node, []);
      byNode.get(record.data.node)?.push(record);
    }
    for (const [node, own] of byNode) await queue.add(() => judge(node, own, origin));
  });
  events.on('changedElsewhere', () => queue.add(dropOutdated));
  events.on('nodeRetired', ({ node }) => queue.add(() => forget(node)));
  lifecycle.every(SAVE_INTERVAL_MS, 'Saving what the health rules remember', saveAll);
  lifecycle.onClose(saveAll);
  lifecycle.every(DAY_MS, 'Forgetting harmless events', () => {
    const timeMs = { lt: Date.now() - settings.harmlessEventDays * DAY_MS };
    return db.write((tx) => tx.faultEvent.deleteMany({ where: { harmless: true, timeMs } }));
  });
  return { save: saveAll };
}
