import { spawnSync } from 'node:child_process';
import { createFleet, DERECHO, presentOf } from '@gpuvitals/simulator';
import { describe, expect, it } from 'vitest';
import { readingRecord } from '../../../test/support/records.ts';
import { startTestServer } from '../../../test/support/server.ts';

const hasPromtool = !spawnSync('promtool', ['--version']).error;
const DAY = 86_400_000;

/** deg0029 fails its MPS probe, and deg0080 is silent. */
async function startFleet(settings = {}) {
  const server = await startTestServer(settings);
  const fleet = createFleet({ scenario: DERECHO, nodes: ['deg0001', 'deg0029', 'deg0080'] });
  for (const node of fleet.nodes) {
    server.services.nodes.update(node, { simulated: true });
    await server.store(presentOf(fleet, node, 1).map(({ make }) => make()));
  }
  const scrape = async () => {
    const response = await fetch(`${server.url}metrics`, {
      headers: { authorization: `Bearer ${server.adminToken}` },
    });
    return response.text();
  };
  return { server, fleet, scrape };
}

const lines = (text, start) => text.split('\n').filter((line) => line.startsWith(start));

describe('/metrics', () => {
  it('gives verdicts, findings, readings and results, and nothing stale as healthy', async () => {
    const { fleet, scrape } = await startFleet();
    const text = await scrape();
    expect(lines(text, 'gpuvitals_node_verdict')).toEqual([
      'gpuvitals_node_verdict{node="deg0001",simulated="true"} 0',
      'gpuvitals_node_verdict{node="deg0029",simulated="true"} 2',
      'gpuvitals_node_verdict{node="deg0080",simulated="true"} 3',
    ]);
    const { uuid, tempCelsius } = fleet.reading('deg0001', fleet.startedAtMs).gpus[0];
    const place = `node="deg0001",gpu="0",uuid="${uuid}",simulated="true"`;
    expect(text).toContain(`gpuvitals_gpu_temperature_celsius{${place}} ${tempCelsius}\n`);
    expect(text).toContain(`gpuvitals_probe_result{${place},metric="bandwidth.h2d",unit="GB/s"} 25.`);
    expect(text).toMatch(
      /^gpuvitals_findings_open{node="deg0029".*code="mps.not-attached",verdict="fail"} 1$/m,
    );
    expect(lines(text, 'gpuvitals_gpu_temperature_celsius{node="deg0080"')).toEqual([]);
    expect(lines(text, 'DCGM')).toEqual([]);
    const series = lines(text, 'gpuvitals').map((line) => line.replace(/ \S+$/, ''));
    expect(new Set(series).size).toBe(series.length);
  });

  it('leaves out what was not read, and keeps odd text inside its label', async () => {
    const { server, scrape } = await startFleet();
    const gpus = [{ index: 0, model: 'a"b\\c\nd', powerWatts: 0 }];
    await server.store([{ kind: 'reading', data: { node: 'odd', time: new Date().toISOString(), gpus } }]);
    expect(lines(await scrape(), 'gpuvitals_gpu').filter((line) => line.includes('"odd"'))).toEqual([
      'gpuvitals_gpu_verdict{node="odd",gpu="0"} 0',
      'gpuvitals_gpu_info{node="odd",gpu="0",model="a\\"b\\\\c\\nd"} 1',
      'gpuvitals_gpu_power_watts{node="odd",gpu="0"} 0',
    ]);
  });

  it.skipIf(!hasPromtool)('passes promtool', async () => {
    const { scrape } = await startFleet();
    const check = spawnSync('promtool', ['check', 'metrics'], { input: await scrape(), encoding: 'utf8' });
    expect([check.status, check.stderr.trim()]).toEqual([0, '']);
  });

  it("adds dcgm-exporter's names and labels when asked", async () => {
    const { fleet, scrape } = await startFleet({ telemetry: { dcgmNames: true } });
    const { uuid, smClockMHz } = fleet.reading('deg0001', fleet.startedAtMs).gpus[3];
    expect(await scrape()).toContain(
      `DCGM_FI_DEV_SM_CLOCK{gpu="3",UUID="${uuid}",pci_bus_id="00000000:C1:00.0",device="nvidia3",` +
        'modelName="NVIDIA A100-SXM4-40GB",Hostname="deg0001",hostname="deg0001",instance="deg0001",' +
        `DCGM_FI_DRIVER_VERSION="580.65.06",simulated="true"} ${smClockMHz}\n`,
    );
  });

  it('does not count the memory that the driver reserves as free', async () => {
    const { server, scrape } = await startFleet({ telemetry: { dcgmNames: true } });
    const gpus = [{ index: 0, memoryTotalMiB: 40_960, memoryUsedMiB: 1000, memoryReservedMiB: 620 }];
    await server.store([readingRecord('n1', { gpus })]);
    expect(await scrape()).toMatch(/^DCGM_FI_DEV_FB_FREE\{.*Hostname="n1".*\} 39340$/m);
  });
});

describe('the server watching itself', () => {
  it("counts a task's failures, and warns until it works again", async () => {
    const { server, scrape } = await startFleet();
    server.services.events.emit('attempted', { task: 'Scheduler', error: new Error('pbsnodes timed out') });
    expect((await server.get('/server')).warnings).toContain('Scheduler fails: pbsnodes timed out');
    server.services.events.emit('attempted', { task: 'Scheduler' });
    expect((await server.get('/server')).warnings.join()).not.toContain('Scheduler');
    const text = await scrape();
    expect(text).toContain('gpuvitals_task_failing{task="scheduler"} 0\n');
    expect(text).toContain('gpuvitals_task_failures_total{task="scheduler"} 1\n');
  });

  it('measures the lag from arrival to commit', async () => {
    const server = await startTestServer();
    expect((await server.get('/server')).lagS).toBeNull();
    const arrival = { origin: 'agent', receivedAt: new Date(Date.now() - 20_000), clockCorrectionMs: 0 };
    await server.services.ingest.store([], arrival);
    const { lagS, warnings } = await server.get('/server');
    expect(lagS).toBeGreaterThanOrEqual(20);
    expect(warnings).toMatchObject([expect.stringContaining('to be stored')]);
  });

  it('raises a finding for a disk that is nearly full', async () => {
    const server = await startTestServer({ selfWatch: { leastFreeMiB: 2 ** 40 } });
    await expect.poll(() => server.services.findings.open(null)).toMatchObject([{ code: 'server.disk-low' }]);
  });
});

describe('the telemetry route', () => {
  it('charts a node or a GPU, and refuses what it cannot', async () => {
    const { server, fleet } = await startFleet();
    const from = new Date(fleet.startedAtMs - 600_000).toISOString();
    const { unit, series } = await server.get(
      `/telemetry?metric=power&node=DEG0001.example.org&from=${from}`,
    );
    expect([unit, series.length, series[0].points.length]).toEqual(['W', 4, 8]);
    expect((await server.get(`/telemetry?metric=power&uuid=${series[2].uuid}&from=${from}`)).series).toEqual([
      series[2],
    ]);
    const tooLong = new Date(Date.now() - 4000 * DAY).toISOString();
    for (const query of ['metric=power', 'metric=x&node=a', `metric=power&node=a&from=${tooLong}`]) {
      expect((await server.call('GET', `/telemetry?${query}`)).status).toBe(400);
    }
  });
});
