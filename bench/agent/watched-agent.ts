import { once } from 'node:events';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installPath } from '@gpuvitals/config';
import { LINK_VERSION, type NodeRecord, type Reading } from '@gpuvitals/protocol';
import { WebSocketServer } from 'ws';
import { QUIET_AGENT, startProgram, waitFor } from '../../test/support/program.ts';

export interface WatchedAgent {
  pid: number;
  readings: Reading[];
  stop(): Promise<void>;
}

/** The built agent, running against a server that only acknowledges, once its first reading has arrived. */
export async function startWatchedAgent(env: NodeJS.ProcessEnv, heartbeatS: number): Promise<WatchedAgent> {
  const readings: Reading[] = [];
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  server.on('connection', (socket) => {
    socket.on('message', (data) => {
      const { type, batch, records = [] } = JSON.parse(String(data));
      for (const record of records as NodeRecord[]) if (record.kind === 'reading') readings.push(record.data);
      const welcome = { version: LINK_VERSION, serverTime: new Date(), heartbeatS, scheduler: 'pbs' };
      const answer = { hello: { type: 'welcome', ...welcome }, records: { type: 'ack', batch } }[
        type as string
      ];
      socket.send(JSON.stringify(answer ?? { type: 'pong' }));
    });
  });
  await once(server, 'listening');

  const folder = mkdtempSync(join(tmpdir(), 'gv-bench-'));
  // Pages shared with this process's Node.js would count for half.
  const node = join(folder, 'node');
  copyFileSync(process.execPath, node);
  writeFileSync(join(folder, 'token'), 'unchecked');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const args = [
    'run',
    '--server',
    url,
    '--token-file',
    join(folder, 'token'),
    '--state',
    join(folder, 'state'),
  ];
  const agent = startProgram(node, [installPath('bin/gpuvitals-agent'), ...args], {
    env: { ...QUIET_AGENT, ...env },
  });
  const first = await waitFor('the first reading', () => readings[0]);

  async function stop(): Promise<void> {
    await agent.stop();
    server.close();
    rmSync(folder, { recursive: true });
  }
  if (first.gpus.length > 0) return { pid: agent.pid, readings, stop };
  await stop();
  throw new Error(`The agent read no GPU: ${first.driverFailure?.detail}`);
}
