import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from '../../test/support/program.ts';
import type { Cluster } from './cluster.ts';
import type { Disk } from './disk.ts';
import type { FleetNode } from './fleet-node.ts';

const HOUR_MS = 3_600_000;
const FULL_FOR_MS = 4000;
const RECORDS_WITHIN_MS = 15_000;

export interface Scene {
  cluster: Cluster;
  /** The node that the fault strikes, or whose records are under way when it strikes the server. */
  node: FleetNode;
  random: () => number;
  askForRecheck: () => Promise<void>;
}

interface Fault {
  /** How often it strikes for each 20 kills. Every fault strikes at least once. */
  weight: number;
  isKill?: boolean;
  needsMount?: boolean;
  strike(scene: Scene): unknown;
}

/** Once a write has failed the next faults strike, so that programs are also killed and started on a full disk. */
async function fillForAWhile(disk: Disk, refusal: string, { node, askForRecheck }: Scene): Promise<void> {
  const saidBefore = node.agent.output.length;
  disk.fill();
  await askForRecheck();
  await waitFor(
    'a write to fail',
    () => !disk.isFull || node.agent.output.includes(refusal, saidBefore),
    RECORDS_WITHIN_MS,
  ).catch(() => {});
  setTimeout(() => disk.makeRoom(), FULL_FOR_MS).unref();
}

function spoilProbe(how: 'hang' | 'crash', { node, askForRecheck }: Scene): Promise<void> {
  node.spoilNextProbe(how);
  return askForRecheck();
}

export const FAULTS: Record<string, Fault> = {
  'server killed': { weight: 6, isKill: true, strike: ({ cluster }) => cluster.server.killAndRestart() },
  'agent killed': { weight: 10, isKill: true, strike: ({ node }) => node.agent.killAndRestart() },
  'agent killed, outbox torn': {
    weight: 3,
    isKill: true,
    strike: ({ node, random }) => {
      const withZeros = random() < 0.5;
      return node.agent.killAndRestart(() => {
        node.disk.makeRoom();
        node.tearOutbox(withZeros);
      });
    },
  },
  'agent killed, clock off by hours': {
    weight: 1,
    isKill: true,
    strike: ({ node, random }) => {
      node.clockOffsetMs = (random() < 0.5 ? -1 : 1) * Math.round((2 + 10 * random()) * HOUR_MS);
      return node.agent.killAndRestart();
    },
  },
  'link cut': { weight: 2, strike: ({ node }) => node.relay.cut() },
  'link half open': { weight: 1, strike: ({ node }) => node.relay.leaveHalfOpen(false) },
  'acknowledgements lost': { weight: 1, strike: ({ node }) => node.relay.leaveHalfOpen(true) },
  "server's disk full": {
    weight: 1,
    needsMount: true,
    strike: (scene) => fillForAWhile(scene.cluster.serverDisk, 'Not stored', scene),
  },
  "agent's disk full": {
    weight: 1,
    needsMount: true,
    strike: (scene) => fillForAWhile(scene.node.disk, 'ENOSPC', scene),
  },
  'probe hangs': { weight: 0.5, strike: (scene) => spoilProbe('hang', scene) },
  'probe crashes': { weight: 0.5, strike: (scene) => spoilProbe('crash', scene) },
};

/** The names of the faults, in the order that the seed gives. */
export function planFaults(kills: number, canMount: boolean, random: () => number): string[] {
  return Object.entries(FAULTS)
    .filter(([, { needsMount }]) => canMount || !needsMount)
    .flatMap(([name, { weight }]) => Array<string>(Math.max(1, Math.round((weight * kills) / 20))).fill(name))
    .map((name) => ({ name, rank: random() }))
    .sort((one, other) => one.rank - other.rank)
    .map(({ name }) => name);
}

/** Waits until records are on their way to the server, and a few milliseconds more. False if none came. */
export async function untilMidStream({ node, random }: Scene): Promise<boolean> {
  const delayMs = 10 * random();
  const signal = AbortSignal.timeout(RECORDS_WITHIN_MS);
  const came = await once(node.relay, 'records', { signal }).then(
    () => true,
    () => false,
  );
  await sleep(delayMs);
  return came;
}
