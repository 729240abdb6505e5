import { LIMITS, type Problem } from '@gpuvitals/protocol';
import { describe, expect, it } from 'vitest';
import { gpuOf, minutesAgo, runRecord } from '../../../test/support/records.ts';
import { startTestServer } from '../../../test/support/server.ts';

const fault = (index: number): Problem => ({
  gpu: index,
  uuid: gpuOf('n1', index).uuid,
  code: 'memory.wrong',
  verdict: 'fail',
  message: 'A word changed',
  action: 'Replace it',
});
const bothGpus = [gpuOf('n1', 0), gpuOf('n1', 1)];

describe("a node's present state", () => {
  it.each([
    { after: 'a clean run on that GPU', next: { gpus: bothGpus }, verdict: 'pass' },
    { after: 'a clean run on another GPU', next: { gpus: [gpuOf('n1', 0)] }, verdict: 'fail' },
    { after: 'a clean run that is older', next: { gpus: bothGpus, time: minutesAgo(60) }, verdict: 'fail' },
    { after: 'a clean run of another probe', next: { gpus: bothGpus, probe: 'affinity' }, verdict: 'fail' },
    {
      after: 'a clean run of another variant',
      next: { gpus: bothGpus, variant: 'private' },
      verdict: 'fail',
    },
    { after: 'a skipped run', next: { gpus: [], outcome: 'skipped' }, verdict: 'fail' },
    { after: 'a run that timed out', next: { gpus: [], outcome: 'timeout' }, verdict: 'fail' },
  ] as const)('is $verdict when a fault is followed by $after', async ({ next, verdict }) => {
    const server = await startTestServer();
    const variant = 'job';
    await server.store([
      runRecord('n1', { variant, time: minutesAgo(5), gpus: bothGpus, problems: [fault(1)] }),
    ]);
    await server.store([runRecord('n1', { variant, ...next })]);
    expect((await server.get('/nodes/n1')).verdict).toBe(verdict);
  });

  it.each([
    { after: 'a clean run on that GPU', next: { gpus: bothGpus }, verdict: 'pass' },
    { after: 'a clean run on another GPU', next: { gpus: [gpuOf('n1', 0)] }, verdict: 'fail' },
    { after: 'a skipped run', next: { gpus: [], outcome: 'skipped' }, verdict: 'fail' },
  ] as const)('is $verdict when one backlog holds a fault and then $after', async ({ next, verdict }) => {
    const server = await startTestServer();
    const faulty = { outcome: 'error', time: minutesAgo(5), gpus: bothGpus, problems: [fault(1)] } as const;
    const backlog = [runRecord('n1', faulty), runRecord('n1', next)];
    for (const _delivery of ['first', 'repeat']) {
      await server.store(backlog);
      expect((await server.get('/nodes/n1')).verdict).toBe(verdict);
      expect((await server.get('/findings')).findings).toHaveLength(verdict === 'fail' ? 1 : 0);
    }
  });

  it('keeps the fault of a GPU with no index when another such GPU passes', async () => {
    const server = await startTestServer();
    const [first, second] = bothGpus.map((gpu) => ({ ...gpu, index: null }));
    const problems = [{ ...fault(0), gpu: null }];
    await server.store([runRecord('n1', { time: minutesAgo(5), gpus: [first], problems })]);
    await server.store([runRecord('n1', { gpus: [second] })]);
    expect((await server.get('/nodes/n1')).verdict).toBe('fail');
  });

  it('is not changed by an old fault that arrives late', async () => {
    const server = await startTestServer();
    await server.store([runRecord('n1')]);
    await server.store([runRecord('n1', { time: minutesAgo(60), problems: [fault(0)] })]);
    expect((await server.get('/nodes/n1')).verdict).toBe('pass');
    expect((await server.get('/nodes/n1/runs')).runs.map(({ verdict }) => verdict)).toEqual(['pass', 'fail']);
  });

  it.each([
    { outcome: 'skipped', verdict: 'unrated' },
    { outcome: 'timeout', verdict: 'warn' },
    { outcome: 'error', verdict: 'warn' },
  ] as const)('is $verdict with nothing but a run that ended as $outcome', async ({ outcome, verdict }) => {
    const server = await startTestServer();
    await server.store([runRecord('n1', { outcome, gpus: [], time: minutesAgo(1) })]);
    expect((await server.get('/nodes/n1')).verdict).toBe(verdict);
    await server.store([runRecord('n1', { variant: 'private' })]);
    expect((await server.get('/nodes/n1')).verdict).toBe('pass');
  });

  it('keeps a closed finding, with its life span', async () => {
    const server = await startTestServer();
    const [openedAt, closedAt] = [minutesAgo(9), minutesAgo(3)];
    await server.store([runRecord('n1', { time: openedAt, problems: [fault(0)] })]);
    await server.store([runRecord('n1', { time: minutesAgo(6), problems: [fault(0)] })]);
    await server.store([runRecord('n1', { time: closedAt })]);
    expect((await server.get('/findings?state=all')).findings).toMatchObject([
      { gpu: 0, openedAt, closedAt },
    ]);
  });
});

describe('a node', () => {
  it('lists its newest thousand runs', async () => {
    const server = await startTestServer();
    const runs = Array.from({ length: 1100 }, (_, age) => runRecord('n1', { time: minutesAgo(age + 1) }));
    await server.store(runs);
    const { status, body } = await server.call('GET', '/nodes/n1/runs');
    expect([status, body.runs?.length, body.runs?.[0].id]).toEqual([200, 1000, runs[0]?.data.id]);
  });

  it('is stored together with its first run, since judging reads both from the database', async () => {
    const server = await startTestServer();
    const { nodes, db } = server.services;
    nodes.update('listed', {});
    await server.store([runRecord('listed')]);
    expect(await db.read.node.findMany()).toMatchObject([{ name: 'listed', simulated: false }]);
  });
});

describe('a series', () => {
  it('is thinned to the limit without losing its worst point', async () => {
    const server = await startTestServer();
    const runs = Array.from({ length: 1200 }, (_, age) => {
      const value = age === 777 ? 12.5 : 25;
      const measurements = [{ gpu: 0, metric: 'bandwidth.h2d', value, unit: 'GB/s', labels: {} }];
      return runRecord('n1', { probe: 'bandwidth', time: minutesAgo(age + 1), measurements });
    });
    await server.store(runs);
    const [{ points }] = (await server.get(`/series?node=n1&metric=bandwidth.h2d&from=${minutesAgo(1201)}`))
      .series;
    expect(points.length).toBeLessThanOrEqual(LIMITS.pointsPerSeries);
    expect(points.filter(({ value }) => value < 25)).toMatchObject([
      { value: 12.5, run: runs[777]?.data.id },
    ]);
  });

  it('refuses a range past the limit', async () => {
    const server = await startTestServer();
    const { status, body } = await server.call('GET', '/series?node=n1&metric=m&from=1990-01-01');
    expect([status, body.message]).toEqual([400, `A range may span at most ${LIMITS.queryDays} days`]);
  });
});
