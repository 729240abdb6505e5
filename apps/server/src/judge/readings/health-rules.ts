import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  applyNorms,
  applyProof,
  forgetProblem,
  type HealthContext,
  type HealthMemory,
  healthProblems,
} from '@gpuvitals/analysis';
import { chunksOf, createQueue, groupBy } from '@gpuvitals/common';
import { DAY_MS, isoTime, type NodeRecord, type Problem } from '@gpuvitals/protocol';
import type { Needs } from '../../base/core/core.ts';
import type { Origin } from '../../base/core/events.ts';
import type { Transaction } from '../../base/database/database.ts';
import type { Jobs } from '../../receive/jobs/jobs.ts';
import type { Findings } from '../../store/findings/store.ts';
import type { Arrival } from '../../store/ingest.ts';
import type { Nodes } from '../../store/nodes/store.ts';
import { foldRecords, type PassiveRecord } from './fold.ts';
import { saveHistory, withoutRepeats } from './history.ts';
import {
  loadMemory,
  type NodeMemory,
  type PackedMemory,
  packMemory,
  saveMemory,
  unpackMemory,
} from './memory.ts';
import { watchNorms } from './norms.ts';

/** Whatever opens or closes a finding is saved at once. The rest, such as counters, can wait. */
const SAVE_INTERVAL_MS = 600_000;
const NODES_PER_WRITE = 50;
/** The scheduler tells of jobs now, which says nothing about an older reading. */
const JOBS_APPLY_MS = 90_000;

export const HEALTH_SOURCE = 'health';
const TASK = 'Health rules';

export interface HealthRules {
  /** Readings are not stored whole, so the rules must have them before they are acknowledged. */
  take(records: readonly NodeRecord[], arrival: Arrival): Promise<void>;
  /** These probes passed on the whole node, in a recheck that began at `beganMs`. */
  prove(node: string, probes: readonly string[], beganMs: number): Promise<void>;
  /** When what most nodes are set to has changed, judges every node's configuration again. */
  compareWithFleet(): Promise<void>;
  /** Forgets a finding that a person dismisses, so that only new evidence opens it again. */
  forget(node: string, finding: Problem): Promise<void>;
  /** Stores now what the rules remember of every node. */
  saveAll(): Promise<void>;
}

/** Judges readings and events into findings as they are stored, and keeps each node's history. */
export function createHealthRules(
  services: Needs<{ nodes: Nodes; findings: Findings; jobs: Jobs }>,
): HealthRules {
  const { config, log, db, events, lifecycle, profileOf, nodes, findings, jobs } = services;
  const settings = config.health;
  const memories = new Map<string, PackedMemory>();
  const unsaved = new Set<string>();
  const queue = createQueue();
  const norms = watchNorms(services);
  let hasComparedOnce = false;
  /** The nodes on whose last records a rule threw. */
  const unjudged = new Set<string>();

  function contextAt(node: string, timeMs: number): HealthContext {
    const present = Date.now() - timeMs < JOBS_APPLY_MS ? jobs.presentOn(node) : undefined;
    return {
      settings,
      profile: profileOf(node),
      norms: norms.of(node),
      onRuleError(error): void {
        if (unjudged.size === 0) log.error({ err: error, node }, 'A health rule failed');
        unjudged.add(node);
        events.emit('attempted', { task: TASK, error: `On ${node}: ${error.message}` });
      },
      jobs: present?.map(({ id, mpsRequested, startedAt }) => ({
        id,
        mpsRequested,
        startedMs: startedAt ? Date.parse(startedAt) : undefined,
      })),
    };
  }

  function state(node: string, time: string, problems: Problem[]): Promise<void> {
    return findings.reconcile({
      source: HEALTH_SOURCE,
      node,
      time,
      problems,
      simulated: nodes.find(node)?.simulated,
    });
  }

  /** A copy, so a failure before it is stored changes nothing. */
  function memoryOf(node: string): NodeMemory {
    const packed = memories.get(node);
    return packed ? unpackMemory(packed) : loadMemory(db.sqlite, node);
  }

  function hold(memory: NodeMemory): void {
    memories.set(memory.node, packMemory(memory));
  }

  async function store(some: NodeMemory[], alongside?: (tx: Transaction) => Promise<void>): Promise<void> {
    // If this fails, another process may have written a row, and the next try must start from that.
    for (const { node } of some) {
      memories.delete(node);
      unsaved.delete(node);
    }
    await db.write(async (tx, sqlite) => {
      await alongside?.(tx);
      for (const memory of some) saveMemory(sqlite, memory);
    });
    some.forEach(hold);
  }

  async function amend(node: string, change: (health: HealthMemory) => void): Promise<HealthMemory> {
    const memory = memoryOf(node);
    change(memory.health);
    await store([memory]);
    return memory.health;
  }

  async function prove(node: string, probes: readonly string[], beganMs: number): Promise<void> {
    const health = await amend(node, (each) => applyProof(each, probes, beganMs));
    await state(node, isoTime(Math.max(beganMs, health.readMs ?? 0)), healthProblems(health, { settings }));
  }

  async function judge(node: string, records: PassiveRecord[], origin: Origin): Promise<void> {
    const memory = memoryOf(node);
    const passive = await withoutRepeats(db.read, node, records);
    const presentMs = Date.parse(nodes.find(node)?.reading?.time ?? '');
    const wasUnjudged = unjudged.delete(node);
    const folded = foldRecords(memory, passive, {
      origin,
      presentMs,
      contextAt: (timeMs) => contextAt(node, timeMs),
    });
    if (wasUnjudged && unjudged.size === 0) events.emit('attempted', { task: TASK });

    // First, because a repeat of the batch would not bring its stored events to the rules again.
    for (const past of folded.past)
      await findings.recordPast({
        source: HEALTH_SOURCE,
        node,
        simulated: nodes.find(node)?.simulated,
        ...past,
      });
    if (origin === 'import' || Object.values(folded).some((list) => list.length > 0)) {
      await store([memory], (tx) => saveHistory(tx, node, folded, settings));
      events.emit('changed', { topic: `node:${node}` });
      if (folded.changes.length > 0) events.emit('changed', { topic: 'inventory' });
    } else {
      hold(memory);
      unsaved.add(node);
    }

    for (const { time, problems } of folded.steps) await state(node, time, problems);
    const lastMs = records.reduce(
      (last, { data }) => Math.max(last, Date.parse(data.time)),
      memory.health.readMs ?? 0,
    );
    await state(node, isoTime(lastMs), healthProblems(memory.health, { settings }));
  }

  async function compareWithFleet(node: string): Promise<void> {
    const reading = nodes.find(node)?.reading;
    if (!reading) return;
    const memory = memoryOf(node);
    const before = JSON.stringify(memory.health.open);
    applyNorms(memory.health, reading, contextAt(node, Date.parse(reading.time)));
    if (JSON.stringify(memory.health.open) === before) return hold(memory);
    await store([memory]);
    await state(node, isoTime(Date.now()), healthProblems(memory.health, { settings }));
  }

  async function saveAll(): Promise<void> {
    for (const names of chunksOf([...unsaved], NODES_PER_WRITE))
      await queue.add(() =>
        store(names.filter((name) => unsaved.has(name) && memories.has(name)).map(memoryOf)),
      );
  }

  async function dropOutdated(): Promise<void> {
    for (const { node, revision } of await db.read.nodeHealth.findMany({
      select: { node: true, revision: true },
    })) {
      if (memories.get(node)?.revision !== revision) memories.delete(node);
    }
  }

  /** A retired node that comes back is judged afresh. */
  async function forgetNode(node: string): Promise<void> {
    memories.delete(node);
    await db.write((tx) => tx.nodeHealth.deleteMany({ where: { node } }));
  }

  events.on('changedElsewhere', () => queue.add(dropOutdated));
  events.on('nodeRetired', ({ node }) => queue.add(() => forgetNode(node)));
  lifecycle.every(SAVE_INTERVAL_MS, 'Saving what the health rules remember', saveAll);
  lifecycle.onClose(saveAll);
  lifecycle.every(DAY_MS, 'Forgetting harmless events', () => {
    const timeMs = { lt: Date.now() - settings.harmlessEventDays * DAY_MS };
    return db.write((tx) => tx.faultEvent.deleteMany({ where: { harmless: true, timeMs } }));
  });
  return {
    saveAll,
    async take(records, { origin }): Promise<void> {
      const passive = records.filter((record) => record.kind !== 'run');
      for (const [node, own] of groupBy(passive, ({ data }) => data.node))
        await queue.add(() => judge(node, own, origin));
    },
    async compareWithFleet(): Promise<void> {
      const hasChanged = norms.refresh();
      // An import may have added nodes while the server was down.
      const due = nodes
        .all()
        .filter(({ contactMs }) => hasChanged || (!hasComparedOnce && contactMs === undefined));
      hasComparedOnce = true;
      for (const some of chunksOf(due, NODES_PER_WRITE)) {
        for (const { name } of some) await queue.add(() => compareWithFleet(name));
        await nextTurn();
      }
    },
    forget: (node, finding) =>
      queue.add(async () => void (await amend(node, (health) => forgetProblem(health, finding)))),
    prove: (node, probes, beganMs) => queue.add(() => prove(node, probes, beganMs)),
  };
}
