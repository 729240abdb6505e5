import { describe, expect, it, onTestFinished } from 'vitest';
import { startTestServer } from '../../../test/support/server.ts';
import { createFleet, DERECHO, startSimulation } from '../src/index.ts';

async function simulate(server, nodes, days) {
  const troubles = [];
  const simulation = startSimulation({
    endpoint: { base: new URL(server.url), token: await server.token('agent') },
    fleet: createFleet({ scenario: DERECHO, nodes }),
    days,
    intervalMs: 300,
    recheckMs: 100,
    onTrouble: ({ reason }) => troubles.push(reason),
  });
  onTestFinished(simulation.stop);
  await simulation.loaded;
  return troubles;
}

describe('a simulation', () => {
  it('gives a server labelled nodes with their history, and one that has gone silent', async () => {
    const server = await startTestServer();
    expect(await simulate(server, ['deg0001', 'deg0080'], 10)).toEqual([]);
    await expect
      .poll(async () => (await server.get('/nodes')).nodes)
      .toMatchObject([
        { name: 'deg0001', verdict: 'pass', simulated: true, fresh: true, agent: 'connected' },
        { name: 'deg0080', simulated: true, fresh: false, agent: 'away' },
      ]);
    const { runs } = await server.get('/nodes/deg0001/runs');
    expect(runs.filter(({ probe }) => probe === 'bandwidth')).toHaveLength(4);
    expect(runs.map(({ probe }) => probe)).toContain('mps-sweep');
  });

  it('answers a recheck, and goes on after the server restarts', async () => {
    const first = await startTestServer();
    await simulate(first, ['deg0002'], 0);
    await first.close();
    const server = await startTestServer({ server: { data: first.data, port: first.config.server.port } });
    const { body } = await server.call('POST', '/rechecks', {
      nodes: 'deg0002',
      probes: ['mps', 'bandwidth'],
    });
    await expect
      .poll(async () => (await server.get('/nodes/deg0002/runs')).runs)
      .toMatchObject([
        { recheck: body.id, outcome: 'done' },
        { recheck: body.id, outcome: 'done' },
      ]);
    await expect
      .poll(async () => Date.parse((await server.get('/nodes/deg0002')).reading.time))
      .toBeGreaterThan(Date.now());
  });
});
