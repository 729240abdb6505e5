import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chunksOf } from '@gpuvitals/common';
import { configSchema } from '@gpuvitals/config';
import { expandProbes } from '@gpuvitals/probes';
import { DAY_MS, type NodeRecord } from '@gpuvitals/protocol';
import { openServices, type Services } from '@gpuvitals/server';
import { createFleet, DERECHO, type Fleet } from '@gpuvitals/simulator';
import { Command } from 'commander';
import { randomExponential, randomLcg } from 'd3-random';
import { quantile } from 'simple-statistics';

const options = new Command('judging')
  .description(
    "Measures what it costs to store and judge one node's quick check, in fleets of several sizes.",
  )
  .option('--nodes <counts>', 'the sizes of the fleets, with commas between', '82,5000')
  .option('--seconds <number>', 'for how long checks arrive in each', Number, 100)
  .option('--keep <folder>', 'keep the histories there, and use those that it has')
  .parse()
  .opts<{ nodes: string; seconds: number; keep?: string }>();

const CHECKS_A_DAY = 20;
/** The same rate in every fleet, so that the server's idle work weighs the same. It is that of the largest. */
const CHECKS_PER_S = (5000 * CHECKS_A_DAY) / (DAY_MS / 1000);
/** Only these nodes are measured and sampled, so only they need a full window. Every other node has one check. */
const DEEP = { nodes: 140, checks: 36 };

const SETTLE_MS = 5000;
/** For this long the server is measured with no check arriving. */
const IDLE_MS = 15_000;

function quickCheck(fleet: Fleet, node: string, timeMs: number): NodeRecord[] {
  return expandProbes(['quick']).map((id, position) => ({
    kind: 'run',
    data: fleet.run(node, { id, params: {} }, timeMs + position),
  }));
}

function store({ ingest }: Services, records: NodeRecord[]): Promise<void> {
  return ingest.store(records, { origin: 'agent', receivedAt: new Date(), clockCorrectionMs: 0 });
}

async function loadHistory(services: Services, fleet: Fleet): Promise<void> {
  for (let age = DEEP.checks; age > 0; age--) {
    const timeMs = Date.now() - (age * DAY_MS) / CHECKS_A_DAY;
    for (const some of chunksOf(age === DEEP.checks ? fleet.nodes : fleet.nodes.slice(0, DEEP.nodes), 200)) {
      await store(
        services,
        some.flatMap((node) => quickCheck(fleet, node, timeMs)),
      );
    }
  }
  // Their verdicts play no part in judging later runs.
  await services.db.write((tx) => tx.pendingRun.deleteMany());
}

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

async function measureIdleShare(): Promise<number> {
  await sleep(SETTLE_MS);
  const fromMs = processorMs();
  await sleep(IDLE_MS);
  return (processorMs() - fromMs) / IDLE_MS;
}

async function measure(services: Services, fleet: Fleet): Promise<string[]> {
  const { judging, lifecycle, nodes } = services;
  // Judging every node anew after a start is no part of a check's cost.
  await judging.review();
  lifecycle.start();

  const idleBefore = await measureIdleShare();

  const gapMs = randomExponential.source(randomLcg(1))(CHECKS_PER_S / 1000);
  const deep = fleet.nodes.slice(0, DEEP.nodes);
  const arrivals: { atMs: number; records: NodeRecord[] }[] = [];
  for (let atMs = 0; atMs < options.seconds * 1000; atMs += gapMs()) {
    arrivals.push({
      atMs,
      records: quickCheck(fleet, deep[arrivals.length % deep.length] ?? '', Date.now() + atMs),
    });
  }
  const [startedMs, usedMs] = [performance.now(), processorMs()];
  const waitsMs = await Promise.all(
    arrivals.map(async ({ atMs, records }) => {
      await sleep(atMs);
      await store(services, records);
      await judging.catchUp();
      return performance.now() - startedMs - atMs;
    }),
  );
  const perCheckMs = (processorMs() - usedMs) / arrivals.length;
  const elapsedMs = performance.now() - startedMs;
  // Work that is done once, such as after a start, may fall into either pause.
  const idleMs = (Math.min(idleBefore, await measureIdleShare()) * elapsedMs) / arrivals.length;
  const figures = [perCheckMs, perCheckMs - idleMs, quantile(waitsMs, 0.5), quantile(waitsMs, 0.99)].map(
    (ms) => `${ms.toFixed(0)} ms`,
  );
  return [String(nodes.all().length), String(arrivals.length), ...figures];
}

console.log(
  "| nodes | checks | processor time a check | without the idle server's | to its verdict, median | 99th percentile |",
);
console.log('| --- | --- | --- | --- | --- | --- |');
const folder = options.keep ?? mkdtempSync(join(tmpdir(), 'gpuvitals-judging-'));
for (const count of options.nodes.split(',').map(Number)) {
  const config = configSchema.parse({ server: { data: join(folder, String(count)), logLevel: 'error' } });
  const fleet = createFleet({ scenario: { ...DERECHO, changes: [] }, nodes: count });
  const loading = await openServices(config);
  if (loading.nodes.all().length === 0) await loadHistory(loading, fleet);
  await loading.lifecycle.close();

  const services = await openServices(config);
  console.log(`| ${(await measure(services, fleet)).join(' | ')} |`);
  await services.lifecycle.close();
}
if (!options.keep) rmSync(folder, { recursive: true });
