// What one flooding agent or stalled browser costs everyone else: pnpm bench:neighbours [--seconds 10]
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { AGENT_LINK_PATH, LIMITS } from '@gpuvitals/protocol';
import { quantile } from 'simple-statistics';
import { WebSocket } from 'ws';
import { helloOf } from '../apps/agent/src/link/link.ts';
import { runRecord } from '../test/support/records.ts';
import { figure, timeMs } from './scale/part.ts';
import { type ServerProcess, startServerProcess } from './scale/server-process.ts';

const { values } = parseArgs({ options: { seconds: { type: 'string', default: '10' } } });
const SAMPLE_EVERY_MS = 50;
const MEASUREMENTS_A_RUN = 40;

async function open(server: ServerProcess, path: string, token: string): Promise<WebSocket> {
  const socket = new WebSocket(server.url + path, { headers: { authorization: `Bearer ${token}` } });
  await once(
    socket.on('error', () => {}),
    'open',
  );
  return socket;
}

async function greet(server: ServerProcess, node: string): Promise<WebSocket> {
  const socket = await open(server, AGENT_LINK_PATH, server.agentToken);
  socket.send(JSON.stringify(helloOf(node, 'bench')));
  await once(socket, 'message');
  return socket;
}

/** Makes a function that gives a batch of new runs each time. */
function batchesOf(node: string, runs: number): () => string {
  const measurement = { gpu: 0, metric: 'memory.errors', value: 0, unit: 'count' };
  const measurements = Array.from({ length: MEASUREMENTS_A_RUN }, (_, pass) => ({
    ...measurement,
    labels: { pass: `${pass}` },
  }));
  const records = Array.from({ length: runs }, (_, place) =>
    runRecord(node, { id: `ID-${place}`, measurements }),
  );
  const text = JSON.stringify({ type: 'records', batch: 0, sentAt: 'NOW', records });
  return () => text.replace('NOW', new Date().toISOString()).replaceAll('"ID', `"${randomUUID()}`);
}

/** Sends as fast as the server reads, and comes straight back whenever it is thrown out. */
async function flood(
  server: ServerProcess,
  node: string,
  next: () => string,
  stop: AbortSignal,
): Promise<void> {
  while (!stop.aborted) {
    const socket = await greet(server, node);
    while (!stop.aborted && socket.readyState === WebSocket.OPEN) {
      for (let sent = 0; sent < 100 && socket.bufferedAmount < LIMITS.messageBytes; sent++)
        socket.send(next());
      await sleep(10);
    }
    socket.terminate();
  }
}

async function stall(server: ServerProcess, stop: AbortSignal): Promise<void> {
  const socket = await open(server, 'api/v1/live', server.viewerToken);
  socket.pause();
  await once(stop, 'abort');
  socket.terminate();
}

/** The median and the 95th percentile of a well-behaved agent's acknowledgements, then of the API's answers. */
async function sample(server: ServerProcess, durationMs: number): Promise<number[]> {
  const agent = await greet(server, 'neighbour');
  const next = batchesOf('neighbour', 1);
  const [acks, answers]: [number[], number[]] = [[], []];
  for (
    const endMs = performance.now() + durationMs;
    performance.now() < endMs;
    await sleep(SAMPLE_EVERY_MS)
  ) {
    agent.send(next());
    acks.push(await timeMs(() => once(agent, 'message')));
    answers.push(await timeMs(() => server.get('/nodes')));
  }
  agent.terminate();
  return [acks, answers].flatMap((times) => quantile(times, [0.5, 0.95]));
}

const folder = mkdtempSync(join(tmpdir(), 'gpuvitals-neighbours-'));
try {
  await using server = await startServerProcess(join(folder, 'data'));
  const troubles: Record<string, (stop: AbortSignal) => Promise<unknown>> = {
    nobody: async () => {},
    'a stalled browser': (stop) => stall(server, stop),
    'a flood of small messages': (stop) => flood(server, 'small', () => '{}', stop),
    'a flood of full batches': (stop) =>
      flood(server, 'large', batchesOf('large', LIMITS.recordsPerMessage), stop),
  };
  await sample(server, 3000);
  console.log(
    '| beside | acknowledgement, median | p95 | API, median | p95 |\n| --- | --- | --- | --- | --- |',
  );
  let quiet: number[] | undefined;
  for (const [name, trouble] of Object.entries(troubles)) {
    const stop = new AbortController();
    const troubling = trouble(stop.signal);
    const times = await sample(server, Number(values.seconds) * 1000);
    stop.abort();
    await troubling;
    quiet ??= times;
    const cells = times.map((ms, column) => `${figure(ms)} ms (${figure(ms / (quiet?.[column] ?? ms))}×)`);
    console.log(`| ${name} | ${cells.join(' | ')} |`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
