import { describe, expect, it } from 'vitest';
import { minutesAgo, runRecord } from '../../../../test/support/records.ts';
import { scriptPbs } from '../../../../test/support/scripted-pbs.ts';
import { FAILURE, startSite, startWithPbs } from './site.ts';

const secondsOf = (time) => Math.round(Date.parse(time) / 1000);

describe("the scheduler's state", () => {
  it('lists GPU nodes by their short names before they have an agent', async () => {
    const pbs = scriptPbs(['n1', 'n2']);
    pbs.setNode('n1', { jobs: '7.pbs/0,7.pbs/1' });
    pbs.setNode('n2', { state: 'offline', comment: 'fan "x"' });
    const server = await startWithPbs();
    expect((await server.get('/nodes')).nodes).toMatchObject([
      {
        name: 'n1',
        fresh: false,
        agent: 'none',
        scheduler: { offline: false, comment: null, jobs: ['7.pbs'] },
      },
      { name: 'n2', verdict: 'unrated', scheduler: { offline: true, comment: 'fan "x"', jobs: [] } },
    ]);
  });

  it('shows a failing scheduler as such, and starts nothing until it is back', async () => {
    const { pbs, server, agents, orders } = await startSite(['n1']);
    pbs.setNode('n1', { state: 'offline' });
    await server.settle();
    pbs.fail('pbsnodes', 'cannot connect to server');
    await server.settle();
    const { target } = await server.recheck({ nodes: 'n1' });
    await expect
      .poll(target)
      .toMatchObject({ state: 'waiting', detail: expect.stringMatching(/cannot connect/) });
    expect((await server.get('/scheduler')).schedulers).toMatchObject([{ kind: 'pbs', state: 'refused' }]);
    expect((await server.get('/nodes/n1')).scheduler).toMatchObject({ offline: true, stale: true });
    await expect
      .poll(() => server.services.findings.open(null))
      .toMatchObject([{ code: 'scheduler.unavailable' }]);
    expect((await server.call('POST', '/nodes/n1/return', {})).status).toBe(503);
    expect([orders('n1'), pbs.calls(), server.services.jobs.presentOn('n1')]).toEqual([[], [], undefined]);

    pbs.mend('pbsnodes');
    await agents.n1.next('probe');
    await expect.poll(() => server.services.findings.open(null)).toEqual([]);
  });

  it("keeps a job's nodes and what was wrong with them, after the scheduler has forgotten it", async () => {
    const { pbs, server } = await startSite(['n1', 'n2', 'n3']);
    await server.store([
      runRecord('n1', { time: minutesAgo(30), problems: [FAILURE] }),
      runRecord('n2', { time: minutesAgo(90) }),
      runRecord('n3', { time: minutesAgo(90), simulated: true }),
    ]);
    const hosts = 'exec_host=n1/0+n2/0+n3/0|Resource_List.select=3:ngpus=4:mps=1';
    pbs.setJob('77.pbs', `job_state=R|euser=ann|${hosts}|stime=${secondsOf(minutesAgo(60))}`);
    pbs.setNode('n1', { jobs: '77.pbs/0' });
    await expect
      .poll(() => server.services.jobs.presentOn('n1'))
      .toMatchObject([{ id: '77.pbs', user: 'ann', mpsRequested: true }]);

    await expect.poll(async () => (await server.get('/jobs?node=n1')).jobs).toHaveLength(1);
    pbs.fail('qstat', 'Unknown Job Id');
    pbs.setNode('n1', { jobs: '' });
    await expect.poll(async () => (await server.get('/jobs/77')).endedAt).toEqual(expect.any(String));
    await server.store([runRecord('n1'), runRecord('n2', { problems: [FAILURE] })]);
    expect((await server.get('/jobs/77')).health).toMatchObject([
      { name: 'n1', verdict: 'fail', findings: [{ message: 'Bad bits' }] },
      { name: 'n2', verdict: 'pass', findings: [] },
      { name: 'n3', verdict: 'unrated' },
    ]);
    expect((await server.get('/jobs?search=ann')).jobs).toMatchObject([{ id: '77.pbs' }]);
    expect((await server.call('GET', '/jobs/78')).status).toBe(404);
  });

  it('finds jobs by the start of an id, a user or a name in any letter case, whether few or many match', async () => {
    const { server } = await startSite(['n1']);
    const data = Array.from({ length: 600 }, (_, at) => ({
      id: `${1000 + at}.pbs`,
      name: at === 7 ? 'WRF-run' : 'model',
      user: at % 300 === 5 ? 'Ann' : 'joann',
      mpsRequested: false,
      simulated: false,
      startedAt: minutesAgo(700 - at),
    }));
    await server.services.db.write((tx) => tx.job.createMany({ data }));
    const found = async (search) =>
      (await server.get(`/jobs?limit=2&search=${search}`)).jobs.map(({ id }) => id);
    expect(await found('aNn')).toEqual(['1305.pbs', '1005.pbs']);
    expect(await found('wrf')).toEqual(['1007.pbs']);
    expect(await found('1042')).toEqual(['1042.pbs']);
    expect(await found('MOD')).toEqual(['1599.pbs', '1598.pbs']);
  });

  it('does not say what jobs a node has while one of them cannot be read', async () => {
    const { pbs, server } = await startSite(['n1']);
    expect(server.services.jobs.presentOn('n1')).toEqual([]);
    pbs.setNode('n1', { jobs: '9.pbs/0' });
    await server.settle();
    expect(server.services.jobs.presentOn('n1')).toBeUndefined();
  });
});
