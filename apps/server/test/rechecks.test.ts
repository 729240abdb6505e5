import { describe, expect, it } from 'vitest';
import { runRecord } from '../../../test/support/records.ts';
import { connectAgent } from '../../../test/support/scripted-agent.ts';
import { startTestServer } from '../../../test/support/server.ts';

describe('a recheck', () => {
  it('survives a restart, waits for its node, and ends with one run for each probe', async () => {
    const first = await startTestServer();
    await first.token('agent', 'n1');
    const { body } = await first.call('POST', '/rechecks', { nodes: 'n1', probes: ['memory', 'affinity'] });
    const recheck = body.id;
    await first.close();

    const server = await startTestServer({ server: { data: first.data } });
    const target = async () => (await server.get(`/rechecks/${recheck}`)).targets[0];
    expect(await target()).toMatchObject({ state: 'waiting', detail: expect.stringMatching(/agent/) });
    const agent = await connectAgent(server, 'n1');
    expect((await agent.next('probe')).probes.map(({ id }) => id)).toEqual(['memory', 'affinity']);
    agent.send({ type: 'progress', recheck, state: 'running', detail: 'memory' });
    await expect.poll(target).toMatchObject({ state: 'running', detail: 'memory' });

    await agent.deliver([runRecord('n1', { recheck }), runRecord('n1', { recheck })]);
    await agent.deliver([runRecord('n1', { recheck, probe: 'affinity' })]);
    await expect.poll(target).toMatchObject({ state: 'done' });
    const { runs } = await server.get('/nodes/n1/runs');
    expect(runs).toHaveLength(3);
    expect(runs.filter((run) => run.recheck === recheck).map(({ probe }) => probe)).toEqual([
      'affinity',
      'memory',
    ]);
  });

  it.each([
    { request: { nodes: 'n9', probes: ['memory'] }, reason: /No such node is known: n9/ },
    { request: { nodes: 'n[1-', probes: ['memory'] }, reason: /not a node name/ },
    { request: { nodes: 'n[1-999999999]', probes: ['memory'] }, reason: /at most/ },
    { request: { nodes: 'n1', probes: ['rm -rf'] }, reason: /no probe or suite/ },
    { request: { nodes: 'n1', probes: ['memory'], params: { mps: {} } }, reason: /not among the probes/ },
  ])('is refused with $reason', async ({ request, reason }) => {
    const server = await startTestServer();
    await server.token('agent', 'n1');
    const { status, body } = await server.call('POST', '/rechecks', request);
    expect([status, body.message]).toEqual([400, expect.stringMatching(reason)]);
    expect((await server.get('/rechecks')).rechecks).toEqual([]);
  });
});
