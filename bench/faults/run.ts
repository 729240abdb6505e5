import { setTimeout as sleep } from 'node:timers/promises';
import { randomLcg } from 'd3-random';
import { waitFor } from '../../test/support/program.ts';
import { type Audit, audit } from './audit.ts';
import { type Cluster, startCluster } from './cluster.ts';
import { FAULTS, planFaults, untilMidStream } from './faults.ts';
import type { FleetNode } from './fleet-node.ts';
import { askForRecheck, type Promised, runWorkload } from './workload.ts';

/** Longer than the agents' longest backoff, twice over. */
const SETTLE_WITHIN_MS = 180_000;

export interface FaultRunOptions {
  seed: number;
  kills: number;
  nodes: number;
  /** Whether disks can be filled. */
  canMount: boolean;
}

export interface FaultRunResult extends Audit {
  faults: Record<string, number>;
  kills: number;
  /** Those that fell within 10 ms of a batch of records leaving its agent. */
  killsInMidStream: number;
  /** How often agents said that a fault had reached them. */
  noticed: Record<string, number>;
  durationS: number;
}

const NOTICES = {
  'torn lines': /written only in part/g,
  'silent links': /stopped answering heartbeats/g,
  'batches that the server could not store': /Not stored/g,
  'writes that their disk refused': /ENOSPC/g,
};

async function settle(cluster: Cluster, promised: Promised): Promise<Audit> {
  const deadline = performance.now() + SETTLE_WITHIN_MS;
  for (const { disk } of [...cluster.nodes, { disk: cluster.serverDisk }]) disk.makeRoom();
  await waitFor('the server', () => cluster.call('nodes'));
  for (;;) {
    const result = await audit(cluster, promised);
    if (result.violations.length === 0 || cluster.crashes.length > 0 || performance.now() > deadline)
      return result;
    await sleep(1000);
  }
}

async function strikeAll(
  cluster: Cluster,
  promised: Promised,
  { seed, kills, canMount }: FaultRunOptions,
): Promise<Pick<FaultRunResult, 'faults' | 'kills' | 'killsInMidStream'>> {
  const random = randomLcg(seed);
  const tally = { faults: {} as Record<string, number>, kills: 0, killsInMidStream: 0 };
  for (const name of planFaults(kills, canMount, random)) {
    if (cluster.crashes.length > 0) break;
    const node = cluster.nodes[Math.floor(random() * cluster.nodes.length)] as FleetNode;
    const scene = { cluster, node, random, askForRecheck: () => askForRecheck(cluster, node, promised) };
    const wasMidStream = await untilMidStream(scene);
    await FAULTS[name]?.strike(scene);
    console.error(`${node.name}: ${name}`);
    tally.faults[name] = (tally.faults[name] ?? 0) + 1;
    if (!FAULTS[name]?.isKill) continue;
    tally.kills++;
    if (wasMidStream) tally.killsInMidStream++;
  }
  return tally;
}

export async function runFaults(options: FaultRunOptions): Promise<FaultRunResult> {
  const startMs = performance.now();
  const cluster = await startCluster(options.nodes, options.canMount);
  const stop = new AbortController();
  try {
    await waitFor('the agents', () => cluster.nodes.every(({ agent }) => agent.output.includes('Connected')));
    const promised: Promised = { spooledRuns: [], xids: 0, rechecks: [], campaigns: [] };
    const workload = runWorkload(cluster, promised, stop.signal);
    const tally = await strikeAll(cluster, promised, options);
    stop.abort();
    await workload;
    const result = await settle(cluster, promised);
    const said = cluster.nodes.map(({ agent }) => agent.output).join('');
    const noticed = Object.fromEntries(
      Object.entries(NOTICES).map(([name, pattern]) => [name, said.match(pattern)?.length ?? 0]),
    );
    if (result.violations.length > 0) console.error(`The programs' logs are in ${cluster.saveLogs()}`);
    return { ...tally, noticed, ...result, durationS: Math.round((performance.now() - startMs) / 1000) };
  } finally {
    stop.abort();
    await cluster.stop();
  }
}
