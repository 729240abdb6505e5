import { describe, expect, it } from 'vitest';
import { runRecord } from '../../../../test/support/records.ts';
import { connectAgent } from '../../../../test/support/scripted-agent.ts';
import { startSite, startWithPbs } from './site.ts';

const MPI_IN_JOBS = { mpi: { onlyInJobs: true } };

const saying = (words) => ({ detail: expect.stringMatching(words) });

describe('a recheck on a node in service', () => {
  it('is one pinned job, across a restart, whose exit code is not its outcome', async () => {
    const { pbs, server, orders } = await startSite(['n1']);
    pbs.setNode('n1', { jobs: '70.pbs/0' });
    const { id, target } = await server.recheck({ nodes: 'n1', probes: ['mps'], siteMps: 'on' });
    await expect.poll(target).toMatchObject({ job: '1.pbs', ...saying(/queued behind 70.pbs: Not Running/) });
    expect(pbs.calls()[0]).toContain('select=1:ngpus=4:mps=1:host=n1 -l place=exclhost');
    expect(pbs.calls()[0]).toContain(
      `check --spool /spool/n1 --recheck ${id} --name n1 --params {"mps":{"source":"job"}} --mps-requested mps`,
    );
    expect(orders('n1')).toEqual([]);
    await server.close();

    pbs.setJob('1.pbs', 'job_state=F|Exit_status=2');
    const restarted = await startWithPbs({}, { server: { data: server.data } });
    const again = async () => (await restarted.get(`/rechecks/${id}`)).targets[0];
    await expect.poll(again).toMatchObject(saying(/has ended. Waiting for the node's agent/));
    const agent = await connectAgent(restarted, 'n1');
    await agent.deliver([runRecord('n1', { recheck: id, probe: 'mps' })]);
    await expect.poll(again).toMatchObject({ state: 'done', detail: '' });
    expect(pbs.calls()).toHaveLength(1);
  });

  it.each([
    { state: 'cancelled', expiresInS: 600 },
    { state: 'expired', expiresInS: 3 },
  ])('ends $state with its job deleted and a skipped run for each probe', async ({ state, expiresInS }) => {
    const { pbs, server } = await startSite(['n1']);
    const { id, target, runs } = await server.recheck({
      nodes: 'n1',
      probes: ['memory', 'compute'],
      expiresInS,
    });
    if (state === 'cancelled') {
      await expect.poll(target).toMatchObject({ job: '1.pbs' });
      await server.call('DELETE', `/rechecks/${id}`);
    }
    await expect.poll(target).toMatchObject({ state });
    expect((await runs()).map(({ outcome }) => outcome)).toEqual(['skipped', 'skipped']);
    expect(pbs.calls('qdel')).toHaveLength(pbs.calls('qsub').length);
  });

  it('ends at once when PBS holds its job after failed starts, but waits out any other hold', async () => {
    const { pbs, server } = await startSite(['n1']);
    const { target, runs } = await server.recheck({ nodes: 'n1', probes: ['memory'] });
    await expect.poll(target).toMatchObject({ job: '1.pbs' });
    pbs.setJob('1.pbs', 'job_state=H|comment=Job held by root');
    await expect.poll(target).toMatchObject({ state: 'waiting', ...saying(/held by root/) });
    pbs.setJob('1.pbs', 'job_state=H|Exit_status=-18|comment=job held, too many failed attempts to run');
    await expect.poll(target).toMatchObject({ state: 'refused', ...saying(/refused to start.*"devices"/) });
    expect(await runs()).toMatchObject([{ outcome: 'skipped' }]);
    expect(pbs.calls('qdel')).toEqual(['qdel 1.pbs']);
  });

  it('ends in an error for each probe that its job left no run of', async () => {
    const { pbs, server, answer } = await startSite(['n1']);
    const { id, target, runs } = await server.recheck({ nodes: 'n1', probes: ['memory', 'compute'] });
    await expect.poll(target).toMatchObject({ job: '1.pbs' });
    await answer('n1', id);
    pbs.setJob('1.pbs', 'job_state=F|Exit_status=127');
    await expect.poll(target).toMatchObject({ state: 'done', ...saying(/exit code 127/) });
    expect(await runs()).toMatchObject([{ probe: 'compute', outcome: 'error' }, { outcome: 'done' }]);
  });

  it("is refused in the scheduler's words when its job is not taken", async () => {
    const { pbs, server } = await startSite(['n1']);
    pbs.fail('qsub', 'qsub: Unknown queue');
    const { target, runs } = await server.recheck({ nodes: 'n1' });
    await expect.poll(target).toMatchObject({ state: 'refused', ...saying(/Unknown queue/) });
    expect(await runs()).toMatchObject([{ outcome: 'skipped' }]);
  });

  it('is refused on a node that the scheduler does not list', async () => {
    const { server } = await startSite(['n1']);
    const stranger = await connectAgent(server, 'n9');
    const { target } = await server.recheck({ nodes: 'n9' });
    await expect.poll(target).toMatchObject({ state: 'refused', ...saying(/does not list n9/) });
    expect(stranger.inbox.filter(({ type }) => type === 'probe')).toEqual([]);
  });
});

describe('a recheck on an offline node', () => {
  it('waits for its last job, runs on a lease, and loses that when the node is put back', async () => {
    const { pbs, server, agents, orders } = await startSite(['n1']);
    const { target } = await server.recheck({ nodes: 'n1' });
    await expect.poll(target).toMatchObject({ job: '1.pbs' });
    pbs.setNode('n1', { jobs: '70.pbs/0', state: 'offline' });
    await expect.poll(target).toMatchObject({ job: null, ...saying(/waits for job 70.pbs to end/) });
    expect([pbs.calls('qdel'), orders('n1')]).toEqual([['qdel 1.pbs'], []]);

    pbs.setNode('n1', { jobs: '' });
    for (const _ of ['granted', 'renewed']) {
      expect((await agents.n1.next('probe')).leaseS).toSatisfy((leaseS) => leaseS > 1 && leaseS <= 15);
    }
    pbs.setNode('n1', { state: 'free' });
    await expect.poll(target).toMatchObject({ job: '2.pbs' });
    await expect.poll(() => orders('n1').at(-1)?.leaseS).toBeLessThan(0.01);
  });

  it('skips MPI with the reason where that starts only in a job', async () => {
    const { pbs, server, agents, answer } = await startSite(['n1'], {}, MPI_IN_JOBS);
    pbs.setNode('n1', { state: 'offline' });
    const { id, target, runs } = await server.recheck({ nodes: 'n1', probes: ['mpi-pingpong', 'memory'] });
    expect((await agents.n1.next('probe')).probes).toMatchObject([{ id: 'memory' }]);
    await answer('n1', id);
    await expect.poll(target).toMatchObject({ state: 'done' });
    expect((await runs())[0]).toMatchObject({ outcome: 'skipped', reason: expect.stringMatching(/qrun -H/) });
    expect(pbs.calls()).toEqual([]);
  });

  it('forces a job there where the settings allow it, and keeps a second recheck off meanwhile', async () => {
    const { pbs, server, orders } = await startSite(['n1'], { pbs: { forceRunOffline: true } }, MPI_IN_JOBS);
    pbs.setNode('n1', { state: 'offline' });
    const forced = await server.recheck({ nodes: 'n1', probes: ['mpi-pingpong'] });
    const second = await server.recheck({ nodes: 'n1' });
    await expect.poll(forced.target).toMatchObject({ state: 'running' });
    await expect.poll(second.target).toMatchObject(saying(/earlier recheck/));
    expect([pbs.calls('qrun'), orders('n1')]).toEqual([['qrun -H (n1.example.org) 1.pbs'], []]);
  });
});

describe('a simulated node', () => {
  it('never reaches the real scheduler', async () => {
    const { pbs, server } = await startSite(['n1']);
    const agent = await connectAgent(server, 'sim1', {
      hello: { simulated: true, spoolDirectory: '/spool' },
    });
    await server.recheck({ nodes: 'sim1' });
    await agent.next('probe');
    expect((await server.call('POST', '/nodes/sim1/offline', { reason: 'x' })).status).toBe(409);
    expect(pbs.calls()).toEqual([]);
  });
});
