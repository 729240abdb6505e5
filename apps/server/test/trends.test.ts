import { describe, expect, it } from 'vitest';
import { GPU_MODEL, minutesAgo } from '../../../test/support/records.ts';
import { startTestServer } from '../../../test/support/server.ts';
import { bandwidthHistory, bandwidthRun, NODES } from '../../../test/support/speed-history.ts';

const daysAgo = (days) => minutesAgo(days * 1440);

describe('trends', () => {
  it('follow a driver update, and compare the fleet before and after it', async () => {
    const server = await startTestServer();
    const speed = ({ node, gpu, day }) => (day < 10 ? 1 : node === 'n5' && gpu === 2 ? 0.8 : 0.96);
    await server.store(
      bandwidthHistory({ days: 20, speed, setup: (day) => ({ driver: day < 10 ? '570' : '580' }) }),
    );
    await server.store([bandwidthRun('made-up', { simulated: true, speed: () => 9 })]);

    const { measures, drivers } = await server.get('/trends/choices');
    expect(drivers).toEqual(['570', '580']);
    expect(measures).toMatchObject([{ title: 'Host to device', simulated: false }, { simulated: true }]);

    const query = new URLSearchParams({ metric: 'bandwidth.h2d', model: GPU_MODEL, from: daysAgo(30) });
    const { points, changes } = await server.get(`/trends?${query}`);
    expect(points.map(({ median }) => median)).toEqual([...Array(10).fill(25), ...Array(10).fill(24)]);
    expect(points[0].gpus).toBe(32);
    expect(changes).toMatchObject([{ change: 'driver from 570 to 580', nodes: 8 }]);

    const { body: campaign } = await server.call('POST', '/rechecks', {
      nodes: 'n[0-7]',
      probes: ['bandwidth'],
    });
    const rerun = (node) =>
      bandwidthRun(node, { recheck: campaign.id, speed: (gpu) => speed({ node, gpu, day: 20 }) });
    await server.store(NODES.map(rerun));
    const date = (days) => `date:${daysAgo(days).slice(0, 10)}`;
    for (const [before, after] of [
      ['driver:570', 'driver:580'],
      [date(12), date(0)],
      [date(12), `campaign:${campaign.id}`],
    ]) {
      const [change, ...others] = (await server.get(`/trends/compare?before=${before}&after=${after}`))
        .changes;
      expect(change).toMatchObject({ before: 25, after: 24, changePercent: expect.closeTo(-4), gpus: 32 });
      expect(change.movers[0]).toMatchObject({ node: 'n5', gpu: 2, changePercent: expect.closeTo(-20) });
      expect(others).toEqual([]);
    }
    expect(await server.get('/trends/compare?before=driver:570&after=driver:999')).toEqual({ changes: [] });
    expect((await server.call('GET', '/trends/compare?before=yesterday&after=driver:580')).status).toBe(400);
  });

  it('count availability and repeat offenders from the findings', async () => {
    const server = await startTestServer();
    await server.store(['n0', 'n1'].map((node) => bandwidthRun(node, { time: daysAgo(10) })));
    async function episode(node, verdict, fromDays, toDays, source = 'test') {
      const problems = [
        { gpu: 1, code: 'xid.79', verdict, message: 'It fell off the bus.', action: 'Reboot.' },
      ];
      await server.services.findings.reconcile({ source, node, time: daysAgo(fromDays), problems });
      await server.services.findings.reconcile({ source, node, time: daysAgo(toDays), problems: [] });
    }
    await episode('n0', 'fail', 9, 8);
    await episode('n0', 'fail', 8.5, 8, 'overlapping');
    await episode('n0', 'fail', 3, 2);
    await episode('n1', 'warn', 6, 1);

    const { availability, offenders } = await server.get(`/trends/reliability?from=${daysAgo(30)}`);
    expect(availability).toBeCloseTo(18 / 20, 3);
    expect(offenders).toMatchObject([
      { node: 'n0', gpu: 1, episodes: 2, failingHours: expect.closeTo(48, 1) },
    ]);
  });
});
