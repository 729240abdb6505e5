import { createFleet, DERECHO, startSimulation } from '@gpuvitals/simulator';
import { describe, expect, it, onTestFinished } from 'vitest';
import { gpuOf, minutesAgo, runRecord } from '../../../../test/support/records.ts';
import { connectAgent } from '../../../../test/support/scripted-agent.ts';
import { startTestServer } from '../../../../test/support/server.ts';
import { FAILURE, startSite, startWithPbs } from './site.ts';

const hostsOf = (pbs) => pbs.calls('qsub').map((call) => /host=(\w+)/.exec(call)[1]);
const resultsOf = ({ nodes }) => Object.fromEntries(nodes.map(({ node, result }) => [node, result]));

describe('a campaign', () => {
  it('keeps to its cap across a restart, idle nodes first, and reruns only the failures', async () => {
    const { pbs, server: first } = await startSite(['n1', 'n2', 'n3']);
    pbs.setNode('n1', { jobs: '70.pbs/0' });
    const request = { nodes: 'n[1-3]', probes: ['memory'], concurrency: 2 };
    const { id, rechecks } = (await first.call('POST', '/campaigns', request)).body;
    await expect.poll(() => hostsOf(pbs)).toEqual(['n2', 'n3']);
    await first.close();

    const server = await startWithPbs({}, { server: { data: first.data } });
    const campaign = () => server.get(`/campaigns/${id}`);
    const act = (action, body = {}) => server.call('POST', `/campaigns/${id}/${action}`, body);
    const answer = (node, recheck, run = {}) => server.store([runRecord(node, { recheck, ...run })]);
    expect(hostsOf(pbs)).toHaveLength(2);
    expect((await campaign()).nodes[0].details).toEqual(['Waiting for its turn (2 at a time)']);
    expect((await act('sign-off')).status).toBe(409);
    await answer('n2', rechecks[0], { problems: [FAILURE] });
    await answer('n3', rechecks[0], { outcome: 'skipped', reason: 'GPU in use' });
    await expect.poll(() => hostsOf(pbs)).toEqual(['n2', 'n3', 'n1']);
    await answer('n1', rechecks[0]);
    await expect.poll(campaign).toMatchObject({ state: 'finished' });
    expect(resultsOf(await campaign())).toEqual({ n1: 'pass', n2: 'fail', n3: 'incomplete' });
    const listed = async () => (await server.get('/campaigns')).campaigns[0];
    expect(await listed()).toMatchObject({ state: 'finished', counts: { pass: 1, incomplete: 1 } });

    const rerun = (await act('rerun')).body.rechecks[1];
    expect(await listed()).toMatchObject({ state: 'running' });
    await expect.poll(() => hostsOf(pbs).slice(3)).toEqual(['n2', 'n3']);
    await answer('n2', rerun, { problems: [FAILURE] });
    await answer('n3', rerun);
    await expect.poll(campaign).toMatchObject({ state: 'finished', counts: { pass: 2, fail: 1 } });
    expect(await listed()).toMatchObject({ state: 'finished', counts: { pass: 2, fail: 1 } });

    expect((await act('sign-off')).body.message).toMatch(/n2 did not pass/);
    const signed = (await act('sign-off', { note: 'n2 is with the vendor' })).body;
    expect(signed).toMatchObject({ state: 'signed-off', signOff: { by: 'test-admin' } });
    expect(await listed()).toMatchObject({ state: 'signed-off' });
    expect((await act('rerun')).status).toBe(409);
  });

  it('takes the idle nodes where none is named, and can be cancelled', async () => {
    const { pbs, server } = await startSite(['n1', 'n2', 'n3']);
    pbs.setNode('n1', { jobs: '70.pbs/0' });
    pbs.setNode('n2', { state: 'offline' });
    const { id } = (await server.call('POST', '/campaigns', {})).body;
    await expect.poll(async () => (await server.get('/rechecks')).rechecks[0].targets[0].job).toBe('1.pbs');
    const { body } = await server.call('DELETE', `/campaigns/${id}`);
    expect([body.state, resultsOf(body), pbs.calls('qdel')]).toEqual([
      'cancelled',
      { n3: 'incomplete' },
      ['qdel 1.pbs'],
    ]);
    expect(body.leftOut).toEqual([
      { reason: 'busy with a job', nodes: 'n1', count: 1 },
      { reason: 'offline', nodes: 'n2', count: 1 },
    ]);
    expect(await server.get(`/campaigns/${id}/report.html`)).toContain('not tested (busy with a job): 1, n1');
    const all = (await server.call('POST', '/campaigns', { scope: 'all' })).body;
    expect([all.nodes.length, all.leftOut]).toEqual([3, []]);
  });

  it('keeps a result whose rerun was stopped, freezes open findings at the sign-off, and can be found later', async () => {
    const { server, answer } = await startSite(['n1', 'n2']);
    const warning = { ...FAILURE, verdict: 'warn', message: 'A few bad bits' };
    const request = { name: 'Acceptance', nodes: 'n[1-2]', probes: ['memory'] };
    const { id, rechecks } = (await server.call('POST', '/campaigns', request)).body;
    await answer('n1', rechecks[0], { problems: [warning] });
    await answer('n2', rechecks[0]);
    await expect.poll(() => server.get(`/campaigns/${id}`)).toMatchObject({ state: 'finished' });
    await server.call('POST', `/campaigns/${id}/rerun`);
    expect(resultsOf((await server.call('DELETE', `/campaigns/${id}`)).body)).toEqual({
      n1: 'warn',
      n2: 'pass',
    });

    const state = (problems) =>
      server.services.findings.reconcile({ source: 'test', node: 'n2', time: Date.now(), problems });
    await state([{ ...warning, message: 'It runs hot' }]);
    await server.call('POST', `/campaigns/${id}/sign-off`, { note: 'Good enough' });
    await state([]);
    expect(await server.get(`/campaigns/${id}/report.html`)).toMatch(/open at the sign-off.*It runs hot/s);

    await server.call('POST', '/campaigns', { nodes: 'n2' });
    for (const query of ['search=accept', 'signedOff=true', 'offset=1'])
      expect((await server.get(`/campaigns?${query}`)).campaigns).toMatchObject([{ id }]);
  });

  it('does not pass a result that was slow once', async () => {
    const names = ['n1', 'n2', 'n3', 'n4', 'n5', 'n6', 'n7', 'n8', 'n9'];
    const { server } = await startSite(names);
    const request = { nodes: names.join(), probes: ['bandwidth'] };
    const { id, rechecks } = (await server.call('POST', '/campaigns', request)).body;
    const runOf = (node, index) => {
      const value = node === 'n5' ? 12 : 25 + index / 100;
      const measurement = {
        ...gpuOf(node),
        gpu: 0,
        metric: 'bandwidth.h2d',
        value,
        unit: 'GB/s',
        labels: {},
      };
      return runRecord(node, { probe: 'bandwidth', recheck: rechecks[0], measurements: [measurement] });
    };
    await server.store(names.map(runOf));
    await expect.poll(() => server.get(`/campaigns/${id}`)).toMatchObject({ counts: { pass: 8, warn: 1 } });
  });
});

describe('the standing campaign', () => {
  it('probes the idle nodes with the oldest results, at low priority, until its budget is spent', async () => {
    const { pbs, server: first } = await startSite(['n1', 'n2', 'n3', 'n4', 'n5']);
    pbs.setNode('n1', { jobs: '70.pbs/0' });
    const ages = { n1: 9000, n2: 5, n3: 2000, n4: 4000, n5: 3000 };
    await first.store(Object.entries(ages).map(([node, age]) => runRecord(node, { time: minutesAgo(age) })));
    await first.close();

    const standing = { idleMinutes: 0, suite: 'memory', concurrency: 1, dailyNodeMinutes: 11 };
    const server = await startWithPbs({ standing }, { server: { data: first.data } });
    for (const name of ['n1', 'n2', 'n4', 'n5', 'n3'])
      await connectAgent(server, name, { hello: { spoolDirectory: '/spool' } });
    for (const [done, node] of ['n4', 'n5'].entries()) {
      await expect.poll(() => hostsOf(pbs)[done]).toBe(node);
      const [{ id: recheck }] = (await server.get('/rechecks')).rechecks;
      await server.store([runRecord(node, { recheck })]);
    }
    await expect.poll(() => server.get('/campaigns/standing')).toMatchObject({ counts: { pass: 2 } });
    await server.settle();
    expect(hostsOf(pbs)).toEqual(['n4', 'n5']);
    expect(pbs.calls('qsub')[0]).toContain('-p -1024');
    expect((await server.get('/campaigns')).standing).toMatchObject({ active: true, usedNodeMinutes: 2 });
  });
});

describe('a campaign of pairs', () => {
  it('names the planted slow end of 82 simulated nodes within 3 rounds', async () => {
    const server = await startTestServer({ scheduler: { pollS: 0.5, simulation: { nodes: 82 } } });
    const simulation = startSimulation({
      endpoint: { base: new URL(server.url), token: await server.token('agent') },
      fleet: createFleet({ scenario: DERECHO }),
      days: 0,
      recheckMs: 20,
    });
    onTestFinished(simulation.stop);
    await simulation.loaded;

    const request = { kind: 'pairs', nodes: 'deg[0001-0082]', concurrency: 82 };
    const { id } = (await server.call('POST', '/campaigns', request)).body;
    const campaign = () => server.get(`/campaigns/${id}`);
    await expect.poll(campaign, { interval: 500, timeout: 100_000 }).toMatchObject({ state: 'finished' });
    const { nodes, rechecks, simulated } = await campaign();
    expect(rechecks.length).toBeLessThanOrEqual(3);
    expect(simulated).toBe(true);
    // The other two are offline in the simulated scheduler.
    expect(resultsOf({ nodes: nodes.filter(({ result }) => result !== 'pass') })).toEqual({
      deg0024: 'fail',
      deg0033: 'incomplete',
      deg0080: 'incomplete',
    });
    const named = server.services.findings.open().filter(({ code }) => code === 'mpi.slow-end');
    expect(named).toMatchObject([{ node: 'deg0024', simulated: true }]);
  });

  it('is refused with no scheduler', async () => {
    const server = await startTestServer();
    await server.token('agent', 'n[1-2]');
    const { body } = await server.call('POST', '/campaigns', { kind: 'pairs', nodes: 'n[1-2]' });
    expect(body.message).toMatch(/needs a scheduler/);
  });
});
