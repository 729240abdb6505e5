import type { Ending, Endpoint } from '@gpuvitals/link';
import type { Fleet } from './fleet.ts';
import { type Entry, pastOf, presentOf } from './history.ts';
import { LiveNode } from './live-node.ts';

export interface SimulationOptions {
  endpoint: Endpoint;
  fleet: Fleet;
  /** Days of history to send. */
  days: number;
  intervalMs?: number;
  recheckMs?: number;
  onTrouble?(trouble: Ending): void;
}

export interface Simulation {
  /** The server has every node as it is now. */
  present: Promise<void>;
  /** The server has the whole history. */
  loaded: Promise<void>;
  stop(): Promise<void>;
}

/** Well under a message's limits, whatever the records are. */
const RECORDS_A_MESSAGE = 40;
const NODES_AT_ONCE = 8;

function sendEntries({ agent }: LiveNode, entries: Entry[]): Promise<void> {
  return agent.send(entries.map(({ make }) => make()));
}

/** Connects an agent for each node, sends the history, and goes on live. */
export function startSimulation(options: SimulationOptions): Simulation {
  const { endpoint, fleet, days, intervalMs = 30_000, recheckMs = 5000, onTrouble = () => {} } = options;
  const nodes: LiveNode[] = [];
  let isStopped = false;

  /** A few at a time, taking in items that `work` adds. */
  async function workThrough<Item>(items: Item[], work: (item: Item) => Promise<void>): Promise<void> {
    let next = 0;
    const worker = async (): Promise<void> => {
      while (next < items.length && !isStopped) await work(items[next++] as Item);
    };
    await Promise.all(Array.from({ length: NODES_AT_ONCE }, worker));
  }

  const present = workThrough([...fleet.nodes.entries()], async ([position, name]) => {
    const node = new LiveNode(name, { endpoint, fleet, intervalMs, recheckMs, onTrouble });
    nodes.push(node);
    await sendEntries(node, presentOf(fleet, name, days));
    if (isStopped || fleet.isSilent(name, Date.now())) return;
    node.startReporting((intervalMs * (position + 1)) / fleet.nodes.length);
  });

  // Each node takes a turn and goes to the back, so the whole fleet's history grows backwards together.
  async function sendPast(): Promise<void> {
    const turns: { node: LiveNode; entries?: Entry[] }[] = nodes.map((node) => ({ node }));
    await workThrough(turns, async ({ node, entries = pastOf(fleet, node.name, days) }) => {
      if (entries.length > 0) await sendEntries(node, entries.splice(0, RECORDS_A_MESSAGE));
      if (entries.length > 0) turns.push({ node, entries });
      else if (fleet.isSilent(node.name, Date.now())) await node.stop();
    });
  }

  return {
    present,
    loaded: present.then(sendPast),
    async stop(): Promise<void> {
      isStopped = true;
      await Promise.all(nodes.map((node) => node.stop()));
    },
  };
}
