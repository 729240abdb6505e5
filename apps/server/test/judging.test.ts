import { describe, expect, it, vi } from 'vitest';
import { gpuOf, minutesAgo, runRecord } from '../../../test/support/records.ts';
import { connectAgent } from '../../../test/support/scripted-agent.ts';
import { startTestServer } from '../../../test/support/server.ts';
import { bandwidthHistory, bandwidthRun, NODES } from '../../../test/support/speed-history.ts';

async function judged(server, records) {
  await server.store(records);
  await server.services.judging.catchUp();
  return (await server.get('/findings')).findings;
}

const verdictOf = async (server, node) => (await server.get(`/nodes/${node}`)).verdict;

describe('judging on the server', () => {
  it('rates a node once it has a fleet, and gives its charts a band', async () => {
    const server = await startTestServer({ judging: { shippedReferences: false } });
    await judged(server, [bandwidthRun('n0')]);
    expect(await verdictOf(server, 'n0')).toBe('unrated');

    expect(
      await judged(
        server,
        NODES.slice(1).map((node) => bandwidthRun(node)),
      ),
    ).toEqual([]);
    expect(await verdictOf(server, 'n0')).toBe('pass');
    const { series } = await server.get('/series?node=n0&metric=bandwidth.h2d');
    expect(series[0].band).toEqual({ against: 'fleet', low: 23.81, high: 26.25 });

    const unlike = JSON.stringify(bandwidthRun('n0'))
      .replaceAll('A100', 'B200')
      .replaceAll('GPU-', 'GPU-new-');
    await judged(server, [JSON.parse(unlike)]);
    expect(await verdictOf(server, 'n0')).toBe('unrated');
  });

  it("keeps a rare probe and an early failure in a time's verdict, however many runs follow", async () => {
    const server = await startTestServer();
    const problems = [
      { code: 'memory.errors', verdict: 'fail', gpu: 0, message: 'Bad bits', action: 'Drain it.' },
    ];
    const many = (firstMinutesAgo) =>
      Array.from({ length: 60 }, (_, at) => runRecord('n0', { time: minutesAgo(firstMinutesAgo - at) }));
    await judged(server, [
      runRecord('n0', { probe: 'mps', time: minutesAgo(300) }),
      ...many(200),
      runRecord('n0', { time: minutesAgo(90), problems }),
      ...many(80),
    ]);
    const range = { fromMs: Date.parse(minutesAgo(100)), toMs: Date.now() };
    const { details, coverage } = await server.services.health.during('n0', range);
    expect(details).toEqual([expect.stringMatching(/^memory failed at /)]);
    expect(coverage.tested.map(({ probe }) => probe)).toContain('mps');
  });

  it('reruns a suspect, fails it with its cause, and closes the finding after the repair', async () => {
    const server = await startTestServer();
    const agent = await connectAgent(server, 'n3');
    await judged(server, bandwidthHistory({ days: 10 }));
    const conditions = [{ ...gpuOf('n3', 1), pcie: { width: 8, maxWidth: 16 } }];
    const slow = (fields) =>
      bandwidthRun('n3', { speed: (gpu) => (gpu === 1 ? 0.88 : 1), conditions, ...fields });

    expect(await judged(server, [slow()])).toEqual([]);
    const order = await agent.next('probe');
    expect(order.probes).toMatchObject([{ id: 'bandwidth' }]);

    const rerun = slow({ recheck: order.recheck });
    const [finding, ...others] = await judged(server, [rerun]);
    expect([finding, others]).toMatchObject([{ node: 'n3', gpu: 1, code: 'slow.pcie', verdict: 'fail' }, []]);
    expect((await server.get(`/runs/${rerun.data.id}`)).verdict).toBe('fail');
    expect(await verdictOf(server, 'n3')).toBe('fail');
    expect((await server.get('/rechecks')).rechecks).toHaveLength(1);

    expect(await judged(server, [bandwidthRun('n3')])).toEqual([]);
    expect((await server.get(`/runs/${rerun.data.id}`)).verdict).toBe('fail');
  });

  it('holds a slow decline against results older than its window, across a restart', async () => {
    const server = await startTestServer();
    const speed = ({ node, gpu, day }) => (node === 'n2' && gpu === 0 ? 1 - (0.04 * day) / 150 : 1);
    const [finding] = await judged(server, bandwidthHistory({ days: 150, speed }));
    expect(finding).toMatchObject({
      node: 'n2',
      gpu: 0,
      verdict: 'warn',
      message: expect.stringContaining('3.9% under its own past of 25 GB/s'),
    });

    await server.close();
    const restarted = await startTestServer({ server: { data: server.data } });
    await restarted.services.judging.startOver();
    const { id, openedAt } = finding;
    expect(await judged(restarted, [])).toMatchObject([
      { id, openedAt, message: expect.stringContaining('3.9% under its own past of 25 GB/s') },
    ]);
  });

  it('reports a loss across the fleet once, until a campaign is pinned as the baseline', async () => {
    const server = await startTestServer();
    const history = bandwidthHistory({ days: 20, speed: ({ day }) => (day < 12 ? 1 : 0.9) });
    expect(await judged(server, history)).toMatchObject([{ node: null, code: 'slow.fleet' }]);

    const { body: campaign } = await server.call('POST', '/rechecks', {
      nodes: 'n[0-7]',
      probes: ['bandwidth'],
    });
    const path = `/baselines/${campaign.id}`;
    expect((await server.call('PUT', path)).status).toBe(400);
    const atNewLevel = (fields) => NODES.map((node) => bandwidthRun(node, { speed: () => 0.9, ...fields }));
    await server.store(atNewLevel({ recheck: campaign.id, time: minutesAgo(5) }));
    expect((await server.call('PUT', path, undefined, await server.token('operator'))).status).toBe(403);
    expect((await server.call('PUT', path)).status).toBe(204);
    expect(await judged(server, atNewLevel())).toEqual([]);

    await server.call('DELETE', path);
    expect((await server.get('/findings')).findings).toMatchObject([{ code: 'slow.fleet' }]);
    expect((await server.call('PUT', '/baselines/none')).status).toBe(404);
  });

  it('judges every node of a large fleet, and all of them again by new settings', async () => {
    const first = await startTestServer({ judging: { shippedReferences: false } });
    // The oldest results are not among those that a review samples.
    const records = Array.from({ length: 520 }, (_, at) =>
      bandwidthRun(`n${at}`, {
        time: minutesAgo(at + 1),
        speed: (gpu) => (at % 250 === 10 && gpu === 1 ? 0.8 : 1),
      }),
    );
    const accused = (findings) => findings.map(({ node }) => node).sort();
    expect(accused(await judged(first, records))).toEqual(['n10', 'n260', 'n510']);

    const late = bandwidthRun('n400', { speed: () => 0.5 });
    await first.services.ingest.store([late], {
      origin: 'agent',
      receivedAt: new Date(),
      clockCorrectionMs: 0,
    });
    expect(await verdictOf(first, 'n400')).toBe('warn');
    await first.close();

    const server = await startTestServer({
      server: { data: first.data },
      judging: { shippedReferences: false, leastOutlierPercent: 30 },
    });
    await server.services.judging.review();
    expect(new Set(accused((await server.get('/findings')).findings))).toEqual(new Set(['n400']));
    expect(await verdictOf(server, 'n519')).toBe('pass');
  });

  it('judges by itself, and keeps simulated runs out of a real past', async () => {
    const server = await startTestServer({
      judging: { references: [{ metric: 'bandwidth.h2d', value: 50, nodes: 'n1' }] },
    });
    await server.store([runRecord('n0')]);
    const faster = [9, 8, 7, 6, 5].map((age) =>
      bandwidthRun('n0', { time: minutesAgo(age), speed: () => 2, simulated: true }),
    );
    await server.store([...faster, bandwidthRun('n0'), bandwidthRun('n1')]);
    await vi.waitFor(async () => expect((await server.get('/findings')).findings).toHaveLength(4), 45_000);
    expect(server.services.findings.open('n0')).toEqual([]);
  });
});
