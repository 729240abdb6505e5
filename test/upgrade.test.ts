// Each folder of fixtures/releases was made by `pnpm release-fixture` at that release, and never changes.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { serverMessageSchema } from '@gpuvitals/protocol';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from './support/scratch.ts';
import { connectAgent } from './support/scripted-agent.ts';
import { startTestServer } from './support/server.ts';

const RELEASES = fileURLToPath(new URL('fixtures/releases', import.meta.url));

describe.each(readdirSync(RELEASES))('release %s', (release) => {
  const file = (name) => join(RELEASES, release, name);
  const lines = readFileSync(file('transcript.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const saidBy = (side) => lines.filter(({ from }) => from === side).map(({ message }) => message);
  const [hello, ...rest] = saidBy('agent');
  const dataOf = (kind) =>
    rest.flatMap(({ records = [] }) =>
      records.filter((record) => record.kind === kind).map(({ data }) => data),
    );

  async function expectItsEvidence(server) {
    const { runs } = await server.get(`/nodes/${hello.node}/runs`);
    expect(runs).toMatchObject(
      dataOf('run')
        .map(({ id, probe, outcome }) => ({ id, probe, outcome }))
        .reverse(),
    );
    expect((await server.get(`/nodes/${hello.node}`)).verdict).toBe('fail');
    expect((await server.get('/findings')).findings).toContainEqual(
      expect.objectContaining({ code: 'xid.79', gpu: 2 }),
    );
  }

  it('has an agent that this server understands, however often it repeats itself', async () => {
    const server = await startTestServer();
    const agent = await connectAgent(server, hello.node, { hello });
    for (const message of [...rest, ...rest]) {
      agent.send(message);
      if (message.type === 'records')
        expect(await agent.next('ack')).toMatchObject({ batch: message.batch, rejected: [] });
    }
    expect(agent.inbox.filter(({ type }) => type === 'error')).toEqual([]);
    await expectItsEvidence(server);
  });

  it('has a server that this agent understands', () => {
    expect(saidBy('server').map((message) => serverMessageSchema.parse(message))).toMatchObject(
      saidBy('server'),
    );
  });

  it.runIf(existsSync(file('gpuvitals.db.gz')))('left databases that this server takes over', async () => {
    const data = scratchFolder();
    for (const name of ['gpuvitals.db', 'telemetry.db'])
      writeFileSync(join(data, name), gunzipSync(readFileSync(file(`${name}.gz`))));
    const server = await startTestServer({ server: { data } });
    await expectItsEvidence(server);
    expect((await server.get('/rechecks')).rechecks).toMatchObject([
      { targets: [{ node: hello.node, state: 'done' }] },
    ]);
    expect((await server.get('/tokens')).tokens).toContainEqual(
      expect.objectContaining({ role: 'agent', nodes: hello.node }),
    );
    const readMs = Date.parse(dataOf('reading')[0].time);
    const [from, to] = [-60_000, 60_000].map((ms) => new Date(readMs + ms).toISOString());
    expect(
      (await server.get(`/telemetry?node=${hello.node}&metric=temperature&from=${from}&to=${to}`)).series,
    ).toHaveLength(4);
  });
});
