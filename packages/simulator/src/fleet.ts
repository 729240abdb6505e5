import {
  DAY_MS,
  expandHostList,
  type FaultEvent,
  InputError,
  type ProbeOrder,
  type Reading,
  type Run,
} from '@gpuvitals/protocol';
import { eventsOf } from './events.ts';
import { createBoard } from './hardware.ts';
import { readingOf } from './reading.ts';
import { type RunOrigin, runOf } from './run.ts';
import type { Scenario } from './scenario.ts';
import { type DatedChange, type NodeStory, stateAt } from './state.ts';
import { createWorkload, type Workload } from './workload.ts';

export interface FleetOptions {
  scenario: Scenario;
  /** How many nodes, or their names. By default the scenario's own. */
  nodes?: number | readonly string[];
  seed?: number;
  /** The moment from which the scenario counts its days back. By default, now. */
  startedAtMs?: number;
}

/** A made-up fleet at any time, past or future. It keeps no state: the same question gets the same answer. */
export interface Fleet extends Workload {
  scenario: Scenario;
  nodes: readonly string[];
  startedAtMs: number;
  changesOf(node: string): readonly DatedChange[];
  /** Its agent neither reports nor answers. */
  isSilent(node: string, timeMs: number): boolean;
  reading(node: string, timeMs: number): Reading;
  events(node: string): FaultEvent[];
  /** `params.peer` names the other end of a ping-pong between nodes; `params.requested: false` is a job without MPS. */
  run(node: string, order: ProbeOrder, timeMs: number, origin?: RunOrigin): Run;
}

function nameNodes({ nodePrefix, nodeDigits }: Scenario, count: number): string[] {
  return Array.from({ length: count }, (_, at) => nodePrefix + String(at + 1).padStart(nodeDigits, '0'));
}

function dateChanges({ changes }: Scenario, startedAtMs: number): Map<string, DatedChange[]> {
  const timeOf = (daysAgo: number): number => Math.round(startedAtMs - daysAgo * DAY_MS);
  const byNode = new Map<string, DatedChange[]>();
  for (const change of changes) {
    const dated = {
      ...change,
      fromMs: timeOf(change.daysAgo),
      untilMs: timeOf(change.untilDaysAgo ?? -Infinity),
    };
    for (const node of expandHostList(change.nodes)) byNode.set(node, [...(byNode.get(node) ?? []), dated]);
  }
  return byNode;
}

export function createFleet(options: FleetOptions): Fleet {
  const { scenario, nodes: wanted = scenario.nodeCount, seed = 1, startedAtMs = Date.now() } = options;
  const nodes = typeof wanted === 'number' ? nameNodes(scenario, wanted) : wanted;
  const workload = createWorkload(scenario, nodes, seed);
  const changes = dateChanges(scenario, startedAtMs);
  const stories = new Map<string, NodeStory>();
  for (const name of nodes) {
    const boards = scenario.slots.map((_, index) => createBoard(scenario, seed, name, index));
    stories.set(name, {
      name,
      scenario,
      seed,
      startedAtMs,
      workload,
      boards,
      changes: changes.get(name) ?? [],
    });
  }

  function storyOf(node: string): NodeStory {
    const story = stories.get(node);
    if (!story) throw new InputError(`${node} is not in the simulated fleet`);
    return story;
  }

  return {
    ...workload,
    scenario,
    nodes,
    startedAtMs,
    changesOf: (node) => storyOf(node).changes,
    isSilent: (node, timeMs) =>
      storyOf(node).changes.some(
        ({ kind, fromMs, untilMs }) => kind === 'silent' && fromMs <= timeMs && timeMs < untilMs,
      ),
    reading: (node, timeMs) => readingOf(stateAt(storyOf(node), timeMs)),
    events: (node) => eventsOf(storyOf(node)),
    run(node, order, timeMs, origin = {}): Run {
      const { peer } = order.params;
      const peerState = typeof peer === 'string' ? stateAt(storyOf(peer), timeMs) : undefined;
      return runOf(stateAt(storyOf(node), timeMs), order, origin, peerState);
    },
  };
}
