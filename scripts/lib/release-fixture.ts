// Keeps what this release says on the link and leaves on disk, for the upgrade tests of later ones. The real
// agent and server make it, on a stand-in for the driver. Run it once for a release: pnpm release-fixture
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { configSchema, installPath, VERSION } from '@gpuvitals/config';
import { AGENT_LINK_PATH } from '@gpuvitals/protocol';
import { backUp, type Server, startServer } from '@gpuvitals/server';
import { WebSocket, WebSocketServer } from 'ws';
import { createStandInNode } from '../../test/support/nvml-stand-in.ts';
import { QUIET_AGENT, startProgram, waitFor } from '../../test/support/program.ts';

const NODE = 'stand-in';
const PROBES = ['launch-latency', 'mpi-pingpong'];

const output = installPath(`test/fixtures/releases/${VERSION}`);
const scratch = mkdtempSync(join(tmpdir(), 'gpuvitals-'));
const transcript: string[] = [];

/** Passes one agent's messages on to the server and back, and notes each. */
async function startTap(server: Server): Promise<WebSocketServer> {
  const tap = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  tap.on('connection', (agent, { headers: { authorization } }) => {
    const upstream = new WebSocket(server.url + AGENT_LINK_PATH, { headers: { authorization } });
    const opened = once(upstream, 'open');
    for (const [name, from, to] of [
      ['agent', agent, upstream],
      ['server', upstream, agent],
    ] as const) {
      from.on('close', () => to.close());
      from.on('message', (data) => {
        transcript.push(`{"from":"${name}","message":${data}}\n`);
        void opened.then(() => to.send(String(data)));
      });
    }
  });
  await once(tap, 'listening');
  return tap;
}

async function playScene(server: Server): Promise<void> {
  const { tokens } = server.services;
  const tap = await startTap(server);
  const machine = createStandInNode(join(scratch, 'machine'));
  const tokenFile = join(scratch, 'token');
  writeFileSync(tokenFile, (await tokens.create({ role: 'agent', nodes: NODE }, 'fixture')).secret);
  const url = `http://127.0.0.1:${(tap.address() as AddressInfo).port}`;
  const args = ['run', '--server', url, '--token-file', tokenFile, '--state', scratch, '--name', NODE];
  const agent = startProgram('gpuvitals-agent', args, { env: { ...QUIET_AGENT, ...machine.env } });
  const said = (text: string): Promise<unknown> => waitFor(text, () => transcript.join('').includes(text));
  try {
    await said('"kind":"reading"');
    const { secret } = await tokens.create({ role: 'operator' }, 'fixture');
    const headers = { authorization: `Bearer ${secret}` };
    await server.app.inject({
      method: 'POST',
      url: '/api/v1/rechecks',
      headers,
      body: { nodes: NODE, probes: PROBES },
    });
    await said(`"probe":"${PROBES.at(-1)}"`);
    machine.xid(2, 79, { text: 'GPU has fallen off the bus.' });
    await waitFor('a finding', () => server.services.db.read.finding.count({ where: { code: 'xid.79' } }));
  } finally {
    await agent.stop();
    tap.close();
  }
}

const data = join(scratch, 'data');
const server = await startServer(configSchema.parse({ server: { data, port: 0, logLevel: 'warn' } }));
try {
  await playScene(server);
  backUp(data, join(scratch, 'backup'));
  mkdirSync(output, { recursive: true });
  writeFileSync(join(output, 'transcript.jsonl'), transcript.join(''));
  for (const name of ['gpuvitals.db', 'telemetry.db']) {
    writeFileSync(join(output, `${name}.gz`), gzipSync(readFileSync(join(scratch, 'backup', name))));
  }
  console.log(`Wrote ${output}`);
} finally {
  await server.close();
  rmSync(scratch, { recursive: true });
}
