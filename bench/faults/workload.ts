import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Run } from '@gpuvitals/protocol';
import { writeToSpool } from '../../apps/agent/src/spool/write.ts';
import type { Cluster } from './cluster.ts';
import type { FleetNode } from './fleet-node.ts';

const RECHECK_PROBES = ['launch-latency', 'mpi-pingpong'];
export const SPOOLED_MEASUREMENTS = 4;
/** A user's own crash, which takes no GPU away from the probes. */
const HARMLESS_XID = 13;

const EVERY_MS = { run: 250, xid: 3000, recheck: 8000, campaign: 60_000 };

/** All that was promised: each entry was safely on a node's disk, or accepted by the server. */
export interface Promised {
  spooledRuns: string[];
  xids: number;
  rechecks: string[];
  campaigns: string[];
}

function spooledRun({ name, clockOffsetMs }: FleetNode): Run {
  const gpus = Array.from({ length: SPOOLED_MEASUREMENTS }, (_, index) => ({ index }));
  return {
    id: randomUUID(),
    probe: 'memory',
    node: name,
    time: new Date(Date.now() + clockOffsetMs).toISOString(),
    durationMs: 1,
    outcome: 'done',
    recheck: null,
    gpus,
    setup: {},
    measurements: gpus.map(({ index }) => ({
      gpu: index,
      metric: 'memory.errors',
      value: 0,
      unit: 'count',
      labels: {},
    })),
    problems: [],
  };
}

export async function askForRecheck(cluster: Cluster, node: FleetNode, promised: Promised): Promise<void> {
  const recheck = await cluster.call<{ id: string }>('rechecks', {
    nodes: node.name,
    probes: RECHECK_PROBES,
  });
  if (recheck) promised.rechecks.push(recheck.id);
}

/** Keeps results flowing from every node, and requests from the server, until `stop`. */
export async function runWorkload(cluster: Cluster, promised: Promised, stop: AbortSignal): Promise<void> {
  const { nodes } = cluster;
  async function repeat(everyMs: number, step: (turn: number) => unknown): Promise<void> {
    for (let turn = 0; !stop.aborted; turn++) {
      await step(turn);
      await sleep(everyMs, undefined, { signal: stop }).catch(() => {});
    }
  }
  const nodeAt = (turn: number): FleetNode => nodes[turn % nodes.length] as FleetNode;

  await Promise.all([
    ...nodes.map((node) =>
      repeat(EVERY_MS.run, () => {
        const run = spooledRun(node);
        // On a full disk the job fails, and nothing was promised.
        return writeToSpool(node.spool, [run]).then(
          () => promised.spooledRuns.push(run.id),
          () => {},
        );
      }),
    ),
    repeat(EVERY_MS.xid, (turn) => {
      nodeAt(turn).machine.xid(turn % 4, HARMLESS_XID, { text: `number ${turn}`, only: 'log' });
      promised.xids++;
    }),
    repeat(EVERY_MS.recheck, (turn) => askForRecheck(cluster, nodeAt(turn), promised)),
    repeat(EVERY_MS.campaign, async () => {
      const request = { nodes: nodes.map(({ name }) => name).join(), probes: RECHECK_PROBES, concurrency: 1 };
      const campaign = await cluster.call<{ id: string }>('campaigns', request);
      if (campaign) promised.campaigns.push(campaign.id);
    }),
  ]);
}
