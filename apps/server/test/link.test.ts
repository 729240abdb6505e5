import { CLOSE_CODES, LIMITS } from '@gpuvitals/protocol';
import { describe, expect, it } from 'vitest';
import { minutesAgo, readingRecord, runRecord } from '../../../test/support/records.ts';
import { connectAgent, dialServer } from '../../../test/support/scripted-agent.ts';
import { startTestServer, type TestServer } from '../../../test/support/server.ts';

const HOUR_MS = 3_600_000;
const status = { paused: false, outboxRecords: 0, droppedReadings: 0, droppedResults: 0 };
const openCodes = async (server: TestServer) =>
  (await server.get('/findings')).findings.map(({ code }) => code);

describe('the agent link', () => {
  it('stores a run once, however often it comes, and keeps it over a restart', async () => {
    const server = await startTestServer();
    const agent = await connectAgent(server, 'n1');
    const measurements = [
      { gpu: 0, metric: 'memory.errors', value: 0, unit: 'count', labels: { b: '2', a: '1' } },
    ];
    const run = runRecord('n1', { measurements, result: { passes: [1, 2.5] } });
    expect(await agent.deliver([run, run])).toMatchObject({ batch: 0, rejected: [] });
    await agent.deliver([run]);
    await server.close();

    const restarted = await startTestServer({ server: { data: server.data } });
    expect((await restarted.get('/nodes/N1.example.edu/runs')).runs).toMatchObject([
      { ...run.data, verdict: 'pass' },
    ]);
    expect((await restarted.get('/nodes')).nodes).toMatchObject([
      { name: 'n1', verdict: 'pass', agent: 'away' },
    ]);
  });

  it.each([
    { what: 'text that is not JSON', text: '{"type":', reason: /Not JSON/ },
    { what: 'an unknown type', text: '{"type":"reboot"}', reason: /type/ },
    { what: 'a missing field', text: '{"type":"records","records":[]}', reason: /batch/ },
    { what: 'deep nesting', text: `${'['.repeat(50_000)}${']'.repeat(50_000)}`, reason: /nested at most/ },
  ])('answers $what with an error, and goes on', async ({ text, reason }) => {
    const server = await startTestServer();
    const [agent, other] = [await connectAgent(server, 'n1'), await connectAgent(server, 'n2')];
    agent.socket.send(text);
    expect((await agent.next('error')).message).toMatch(reason);
    expect((await other.deliver([runRecord('n2')])).rejected).toEqual([]);
    expect((await agent.deliver([runRecord('n1')])).rejected).toEqual([]);
  });

  it('rejects bad and foreign records singly, and ignores unknown fields', async () => {
    const server = await startTestServer();
    const agent = await connectAgent(server, 'n1');
    const newer = { ...runRecord('n1'), fromALaterRelease: true };
    const ack = await agent.deliver([
      { kind: 'run' },
      runRecord('n2'),
      newer,
      runRecord('n1', { simulated: true }),
    ]);
    expect(ack.rejected.map(({ index }) => index)).toEqual([0, 1, 3]);
    expect((await server.get('/nodes')).nodes.map(({ name }) => name)).toEqual(['n1']);
    expect((await server.get('/nodes/n1/runs')).runs.map(({ id }) => id)).toEqual([newer.data.id]);
  });

  it('lets a token speak for its own hosts alone, until it is revoked', async () => {
    const server = await startTestServer();
    const { id, secret: token } = await server.services.tokens.create(
      { role: 'agent', nodes: 'n[1-2]' },
      'test',
    );
    expect(await (await dialServer(server, 'n3', { token })).closed).toBe(CLOSE_CODES.refused);
    const agent = await connectAgent(server, 'n2', { token });
    await server.call('DELETE', `/tokens/${id}`);
    expect(await agent.closed).toBe(CLOSE_CODES.refused);
    await expect(dialServer(server, 'n2', { token })).rejects.toThrow(/401/);
  });

  it('never lets a simulated node take the name of a real one', async () => {
    const server = await startTestServer();
    await connectAgent(server, 'n1');
    const fake = await dialServer(server, 'n1', { hello: { simulated: true } });
    expect((await fake.next('error')).message).toMatch(/real node/);
    expect(await server.get('/nodes/n1')).toMatchObject({ simulated: false, agent: 'connected' });
  });

  it('reports two agents under one name, but not one that restarted', async () => {
    const server = await startTestServer();
    const first = await connectAgent(server, 'n1', { hello: { instance: 'a' } });
    const second = await connectAgent(server, 'n1', { hello: { instance: 'b' } });
    expect(await first.closed).toBe(CLOSE_CODES.replaced);
    await second.deliver([]);
    expect(await openCodes(server)).toEqual([]);
    await connectAgent(server, 'n1', { hello: { instance: 'a' } });
    await expect.poll(() => openCodes(server)).toEqual(['agent.duplicate']);
  });

  it('flags a clock that is hours off, and keeps both times', async () => {
    const server = await startTestServer();
    const sentAt = minutesAgo(180);
    const agent = await connectAgent(server, 'n1', { hello: { sentAt } });
    await agent.deliver([runRecord('n1', { time: sentAt })], { sentAt });
    const [run] = (await server.get('/nodes/n1/runs')).runs;
    expect(run.nodeTime).toBe(sentAt);
    expect(Date.parse(run.time) - Date.parse(sentAt)).toBe(3 * HOUR_MS);
    expect(await openCodes(server)).toEqual(['agent.clock']);
    agent.send({ type: 'heartbeat', status });
    await expect.poll(() => openCodes(server)).toEqual([]);
  });

  it('says so when an agent has dropped records', async () => {
    const server = await startTestServer();
    const agent = await connectAgent(server, 'n1');
    agent.send({ type: 'heartbeat', status: { ...status, droppedReadings: 7 } });
    await expect.poll(() => openCodes(server)).toEqual(['agent.dropped']);
  });

  it('closes a link that has gone quiet, and shows the node as stale with its old verdict', async () => {
    const server = await startTestServer({ server: { heartbeatS: 0.7, staleAfterS: 1 } });
    const agent = await connectAgent(server, 'n1');
    await agent.deliver([readingRecord('n1')]);
    await agent.closed;
    await expect.poll(() => openCodes(server)).toEqual(['agent.silent']);
    expect(await server.get('/nodes/n1')).toMatchObject({ verdict: 'pass', fresh: false, agent: 'away' });
  });

  it('closes the link of an agent that floods', async () => {
    const server = await startTestServer();
    const agent = await connectAgent(server, 'n1');
    for (let sent = 0; sent < LIMITS.messageBurst * 10; sent++) agent.socket.send('{}');
    expect(await agent.closed).toBe(CLOSE_CODES.flooding);
  });
});
