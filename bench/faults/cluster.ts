import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Ended, runProgram, startProgram } from '../../test/support/program.ts';
import { Disk } from './disk.ts';
import { FleetNode } from './fleet-node.ts';
import { Relay } from './relay.ts';
import { Service } from './service.ts';

export interface Cluster {
  server: Service;
  serverDisk: Disk;
  nodes: FleetNode[];
  /** Programs that ended with no cause of ours. */
  crashes: string[];
  /** Undefined where the server is down or fails. */
  call<T>(path: string, body?: object): Promise<T | undefined>;
  /** Gives the folder, which is kept. */
  saveLogs(): string;
  stop(): Promise<void>;
}

/** The built server and agents, each a process of its own. */
export async function startCluster(nodeCount: number, canMount: boolean): Promise<Cluster> {
  const folder = mkdtempSync(join(tmpdir(), 'gpuvitals-faults-'));
  const serverDisk = new Disk(join(folder, 'data'), canMount);
  const data = ['--data', serverDisk.folder];
  const token = async (role: string): Promise<string> =>
    (await runProgram('gpuvitals', ['token', 'create', '--role', role, ...data])).stdout.trim();
  const tokenFile = join(folder, 'token');
  writeFileSync(tokenFile, await token('agent'));
  const headers = { authorization: `Bearer ${await token('operator')}`, 'content-type': 'application/json' };

  const crashes: string[] = [];
  const noteCrash = (name: string, { code, stderr }: Ended): unknown =>
    crashes.push(`${name} ended by itself, with ${code}: ${stderr.slice(-2000)}`);
  const env = { GPUVITALS_SERVER_HEARTBEAT_S: '2' };
  const server = new Service(
    () => startProgram('gpuvitals', ['serve', '--port', '0', ...data], { env }),
    // It may refuse to start on a full disk, but not die of one.
    (ended) => (ended.stdout.includes('listening') || !serverDisk.isFull) && noteCrash('The server', ended),
  );
  const serverPort = (): number | undefined =>
    Number(/listening at \S+:(\d+)\//.exec(server.presentOutput)?.[1]) || undefined;
  server.start();

  const nodes: FleetNode[] = [];
  for (let number = 1; number <= nodeCount; number++) {
    const name = `n${number}`;
    const relay = new Relay(serverPort);
    const place = { name, folder: join(folder, name), canMount, relay, url: await relay.listen(), tokenFile };
    nodes.push(new FleetNode({ ...place, onOwnEnd: (ended) => noteCrash(`The agent of ${name}`, ended) }));
  }
  for (const { agent } of nodes) agent.start();

  return {
    server,
    serverDisk,
    nodes,
    crashes,
    async call<T>(path: string, body?: object): Promise<T | undefined> {
      const request = { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) };
      return fetch(`http://127.0.0.1:${serverPort()}/api/v1/${path}`, request)
        .then((response) => (response.ok ? (response.json() as T) : undefined))
        .catch(() => undefined);
    },
    saveLogs(): string {
      const logs = mkdtempSync(`${folder}-logs-`);
      for (const { name, agent } of [{ name: 'server', agent: server }, ...nodes])
        writeFileSync(join(logs, `${name}.log`), agent.output);
      return logs;
    },
    async stop(): Promise<void> {
      await Promise.all([server, ...nodes.map(({ agent }) => agent)].map((service) => service.stop()));
      for (const { relay } of nodes) relay.close();
      for (const disk of [serverDisk, ...nodes.map((node) => node.disk)]) disk.close();
      rmSync(folder, { recursive: true });
    },
  };
}
