import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { axeViolations } from '../support/browser.ts';
import { withBrowser } from '../support/pages.ts';
import { gpuOf, minutesAgo, readingRecord, runRecord } from '../support/records.ts';
import { scratchFolder } from '../support/scratch.ts';
import { startTestServer } from '../support/server.ts';
import { bandwidthHistory, NODES } from '../support/speed-history.ts';

const open = withBrowser();
const sample = (name: string) => `packages/formats/test/fixtures/${name}`;
const XID_LINE = 'NVRM: Xid (PCI:0000:41:00): 48, name=<script>alert(1)</script>, double bit error';

/** GPU 2 of n3 has turned 20% slow, and has had a double-bit error. */
async function sickFleet() {
  const server = await startTestServer({ site: 'Example' });
  const sick = { ...gpuOf('n3', 2), pci: '0000:41:00', serial: '1650001', vbios: '92.00.45' };
  const speed = ({ node, gpu, day }) => (node === 'n3' && gpu === 2 && day > 14 ? 0.8 : 1);
  const reading = (minutes, volatileUncorrectable) =>
    readingRecord('n3', {
      time: minutesAgo(minutes),
      driver: '580.65.06',
      gpus: [{ ...sick, tempCelsius: 50, ecc: { volatileUncorrectable } }],
    });
  const event = {
    id: 'e1',
    node: 'n3',
    time: minutesAgo(2),
    kind: 'xid',
    code: 48,
    gpu: null,
    pci: sick.pci,
    line: XID_LINE,
  };
  await server.store([
    ...bandwidthHistory({ days: 20, speed }),
    reading(3, 0),
    { kind: 'event', data: event },
    reading(1, 2),
  ]);
  await server.services.judging.catchUp();
  return server;
}

async function openReport(page, name: string) {
  const [report] = await Promise.all([
    page.context().waitForEvent('page'),
    page.getByRole('link', { name, exact: true }).click(),
  ]);
  expect(await axeViolations(report)).toEqual([]);
  expect(await report.locator('script, link, img, [src], [href]').count()).toBe(0);
  return report.locator('body').innerText();
}

describe('the Files page', () => {
  it('imports chosen files and a dropped folder, and takes a refused one once its node is given', async () => {
    const server = await startTestServer();
    const page = await open(server, 'files');
    await page.getByLabel('Drop files').setInputFiles([sample('mpstest.txt'), sample('sweep.txt')]);
    await page.getByText('2 of 2 files read, 1 refused').waitFor();
    expect(await page.getByRole('row', { name: /sweep/ }).innerText()).toMatch(
      /Refused.*does not name its node/s,
    );
    expect(await axeViolations(page)).toEqual([]);

    await page.getByLabel('Node', { exact: true }).fill('gpu09');
    await page.getByRole('button', { name: 'Try the refused again' }).click();
    const folder = scratchFolder();
    mkdirSync(join(folder, 'march'));
    copyFileSync(sample('mpstest.txt'), join(folder, 'march', 'again.txt'));
    const { x, y } = await page.getByText('Drop files').boundingBox();
    const devTools = await page.context().newCDPSession(page);
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      const data = { items: [], files: [folder], dragOperationsMask: 1 };
      await devTools.send('Input.dispatchDragEvent', { type, x: x + 5, y: y + 5, data });
    }
    await page.getByText('3 of 3 files read, 0 refused').waitFor();
    expect(await page.getByRole('row', { name: /again/ }).innerText()).toContain('Already there');
    expect((await server.get('/nodes/gpu09/runs')).runs).toMatchObject([{ probe: 'mps-sweep' }]);
  });

  it('hands over a weekly report and a CSV', async () => {
    const server = await sickFleet();
    const page = await open(server, 'files?nodes=n3');
    const report = await openReport(page, 'Fleet report');
    expect(report).toMatch(/Example: Fleet report.*Open at the end.*n3.*Host to device.*25 GB\/s/s);
    expect(report).toMatch(/stale\s+7\s+n\[0-2,4-7\]/);

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByText('Save history as CSV').click(),
    ]);
    const lines = readFileSync(await download.path(), 'utf8')
      .trim()
      .split('\r\n');
    expect([lines[0], lines.length]).toEqual([
      'time,node,gpu,metric,value,unit,uuid,model,labels,simulated',
      1 + 20 * 4,
    ]);
  });
});

describe('reports', () => {
  it("collects the evidence for a vendor's case from the GPU's page", async () => {
    const server = await sickFleet();
    const report = await openReport(await open(server, 'gpus/GPU-n3-2'), 'Vendor case');
    for (const fact of ['1650001', '92.00.45', '580.65.06', 'xid.48', XID_LINE])
      expect(report).toContain(fact);
    expect(report).toMatch(/Uncorrectable ECC, volatile\s+2/);
    expect(report).toMatch(/20 GB\/s\s+25 \(32 GPUs\)\s+-20\.0%/);
    expect(await server.get('/gpus/GPU-n3-2/case.json')).toMatchObject({
      serial: '1650001',
      events: [{ code: 48 }],
    });
    expect((await server.call('GET', '/gpus/GPU-none/case.html')).status).toBe(404);
  });

  it("prints a campaign's results with its sign-off", async () => {
    const server = await startTestServer();
    await server.store(NODES.map((node) => readingRecord(node)));
    const { id, rechecks } = (
      await server.call('POST', '/campaigns', {
        name: 'After <maintenance>',
        nodes: 'n[0-7]',
        probes: ['memory'],
      })
    ).body;
    const problems = [
      {
        gpu: 0,
        code: 'memory.wrong-value',
        verdict: 'fail',
        message: 'GPU 0 read back 3 wrong words.',
        action: 'Replace it.',
      },
    ];
    await server.store(
      NODES.map((node) =>
        runRecord(node, { recheck: rechecks[0], problems: node === 'n5' ? problems : [], result: {} }),
      ),
    );
    await expect.poll(async () => (await server.get(`/campaigns/${id}`)).state).toBe('finished');
    await server.call('POST', `/campaigns/${id}/sign-off`, { note: 'n5 stays offline.' });

    const report = await openReport(await open(server, `campaigns/${id}`), 'Report');
    expect(report).toMatch(
      /After <maintenance>.*Signed off by.*n5 stays offline.*pass\s+7\s+n\[0-4,6-7\].*3 wrong words/s,
    );
  });
});
