import { expandProbes } from '@gpuvitals/probes';
import { createFleet, DERECHO } from '@gpuvitals/simulator';
import { describe, expect, it } from 'vitest';
import { axeViolations, PHONE, savedBy, settled, sideOverflow } from '../support/browser.ts';
import { withBrowser } from '../support/pages.ts';
import { minutesAgo, readingRecord, runRecord } from '../support/records.ts';
import { startTestServer } from '../support/server.ts';

const openPage = withBrowser();

const SPEED = ['launch-latency', 'bandwidth', 'compute'];
const DAY = 1440;

/**
 * Eight nodes that were probed every four days. GPU 2 of deg0003 has had a narrow link for a week, and deg0006 has
 * been silent for five hours. deg0007 has never run the MPS probe, and no probe has run on deg0008.
 */
async function startFleet() {
  const changes = [
    { kind: 'narrow-pcie', nodes: 'deg0003', daysAgo: 7, gpu: 2, lanes: 8 },
    { kind: 'driver', nodes: 'deg[0001-0008]', daysAgo: 14, version: '580.65.06', launchFactor: 0.95 },
  ];
  const fleet = createFleet({ scenario: { ...DERECHO, changes, sweeps: [] }, nodes: 8 });
  const server = await startTestServer();
  const timeOf = (minutes: number) => fleet.startedAtMs - minutes * 60_000;
  const runs = (days: number, probes: string[]) =>
    fleet.nodes.slice(0, 7).flatMap((node) =>
      probes
        .filter((id) => node !== 'deg0007' || id !== 'mps')
        .map((id) => {
          const run = fleet.run(node, { id, params: {} }, timeOf(300 + days * DAY));
          return { kind: 'run', data: { ...run, simulated: false } };
        }),
    );
  const readings = fleet.nodes.map((node) => ({
    kind: 'reading',
    data: fleet.reading(node, timeOf(node === 'deg0006' ? 300 : 0)),
  }));
  await server.store([...readings, ...[28, 24, 20, 16, 12, 8, 4].flatMap((days) => runs(days, SPEED))]);
  await server.store(runs(0, expandProbes(['standard'])));
  return server;
}

const region = (page, name) => page.getByRole('region', { name, exact: true });
const rowsOf = (page, name) => page.getByRole('table', { name, exact: true }).getByRole('row');

describe('with one narrow PCIe link in the fleet', { timeout: 240_000 }, () => {
  it("the fleet says what is proved and sorts its measures, and the node's page marks the result and the link", async () => {
    const page = await openPage(await startFleet());
    expect(await region(page, 'Proved lately').innerText()).toMatch(
      /^4 of 8 nodes proved[\s\S]*2 tested, not passing\s+1 not tested\s+1 missed MPS$/,
    );
    await page.getByRole('button', { name: '1 missed MPS' }).click();
    await region(page, 'Selection').getByText('deg0007').waitFor();

    await page.getByLabel('Colour by').selectOption('MPS state');
    const tip = (name) => page.locator(`[data-node="${name}"]`).getAttribute('title');
    await expect.poll(() => tip('deg0001')).toMatch(/^deg0001: working/);
    expect(await tip('deg0006')).toMatch(/^deg0006: stale \(last seen working\)\nGPU 0: stale/);

    await page.getByRole('link', { name: /^Host to device.*1 node slow/ }).click();
    const rows = rowsOf(page, 'Nodes');
    await expect
      .poll(() => rows.nth(1).innerText())
      .toMatch(/deg0003\s+Fail\s+working[\s\S]*13\.0\s+−49%\s+Fail[\s\S]*5 h ago/);
    expect(await rows.last().innerText()).toMatch(/deg0008\s+Untested\s+not measured[\s\S]*never/);
    const trend = await rows.nth(1).locator('.result.fail polyline').getAttribute('points');
    expect(trend.split(' ')).toHaveLength(8);
    expect(await axeViolations(page)).toEqual([]);
    await page.getByRole('button', { name: 'Host to device (GB/s)' }).click();
    await expect.poll(() => rows.nth(7).innerText()).toContain('deg0003');

    await page.getByRole('link', { name: 'deg0003' }).click();
    const cells = rowsOf(page, 'GPUs against measures')
      .filter({ hasText: 'Host to device' })
      .getByRole('cell');
    expect(await cells.nth(2).innerText()).toMatch(/13\.0\s+−49%\s+Fail/);
    expect(await cells.nth(1).innerText()).toMatch(/^25\.\d\s+[+−]?\d\.\d%$/);
    expect(await region(page, 'Wiring').getByRole('listitem').allInnerTexts()).toEqual([
      'The PCIe link of GPU 2, now Gen4 ×8',
    ]);
    expect(await region(page, 'Wiring').locator('svg').textContent()).toContain('NUMA 1');
    expect(await region(page, 'What was tested').innerText()).toMatch(
      /Fail\s+Bandwidth[\s\S]*25\.\d GB\/s expected/,
    );

    expect(await region(page, 'Tensor cores').count()).toBe(0);
    await page.getByRole('button', { name: 'Tensor cores' }).click();
    await region(page, 'Tensor cores').waitFor();
    await page.getByRole('group', { name: 'More results' }).getByRole('button', { name: 'Affinity' }).click();
    await region(page, 'Affinity').waitFor();
    expect(await axeViolations(page)).toEqual([]);
    await page.setViewportSize(PHONE);
    await expect.poll(() => sideOverflow(page)).toBe(0);

    await page.goto('nodes/deg0007');
    await region(page, 'What was tested').getByText('Not tested: MPS').waitFor();
  });

  it('Trends says what changed, names the outlier, shades its node, and compares typed dates on a phone', async () => {
    const page = await openPage(await startFleet(), 'trends', { locale: 'en-US' });
    await settled(page);
    const lately = () => region(page, 'What changed lately').innerText();
    await expect.poll(lately).toMatch(/driver from 570.172.08 to 580.65.06, on 7 nodes/);
    expect(await lately()).toMatch(/Launch and wait\s+[45]\.\d% better/);
    expect(await lately()).toMatch(/Single GPUs and nodes\s+deg0003 GPU 2 [\w ]+\s+(49|50)\.\d% worse$/);

    await page.getByRole('button', { name: 'Explore Host to device' }).click();
    await expect
      .poll(() => rowsOf(page, 'Outliers').allInnerTexts())
      .toEqual([expect.any(String), expect.stringMatching(/deg0003\s+2\s+12[\s\S]*Fail/)]);
    const worst = region(page, 'Nodes against time').locator('.heat-cells').first().locator('[title]');
    expect(await worst.first().getAttribute('title')).toMatch(/^deg0003.*: 25/);
    expect(await worst.last().getAttribute('title')).toMatch(/^deg0003.*\(−(49|50)%\)$/);

    await page.getByLabel('Node', { exact: true }).selectOption('deg0003');
    await region(page, 'Host to device').getByText('GPU 2').waitFor();
    const csv = await savedBy(page, 'Save Host to device as CSV');
    expect(csv).toMatch(/^\W?time,node,gpu,metric,value,unit/);
    expect(csv).toMatch(/,fleet,,bandwidth.h2d,25[\s\S]*,deg0003,2,bandwidth.h2d,12/);
    expect(await axeViolations(page)).toEqual([]);

    await page.setViewportSize(PHONE);
    await page.getByRole('button', { name: 'Before and after' }).click();
    await page.getByLabel('Before', { exact: true }).selectOption('a date');
    const date = minutesAgo(17 * DAY).slice(0, 10);
    const [year, month, day] = date.split('-');
    const field = page.getByLabel('Before: the week up to');
    await field.focus();
    await page.keyboard.type(`${month}${day}${year}`, { delay: 60 });
    await expect.poll(() => new URL(page.url()).searchParams.get('before')).toBe(`date:${date}`);
    expect(await field.inputValue()).toBe(date);

    const table = page.getByRole('table', { name: 'Before and after' });
    const { x, width } = await table
      .getByText(/% better/)
      .first()
      .boundingBox();
    expect(x + width).toBeLessThanOrEqual(PHONE.width);
    expect(await sideOverflow(page)).toBe(0);
    expect(await table.innerText()).not.toMatch(/[-−+]0\.0%/);
  });
});

describe("a node's page", () => {
  it('says when a chart merges results, saves them all, and shows a metric that the server does not know', async () => {
    const server = await startTestServer();
    const runs = Array.from({ length: 510 }, (_, age) =>
      runRecord('n1', {
        probe: 'site-io',
        time: minutesAgo(age),
        measurements: [{ gpu: null, metric: 'site-io.write', value: 100 + age, unit: 'MB/s', labels: {} }],
      }),
    );
    await server.store([readingRecord('n1'), ...runs]);
    const page = await openPage(server, 'nodes/n1?range=1y');
    await rowsOf(page, 'GPUs against measures')
      .filter({ hasText: /site-io.write.*100/ })
      .waitFor();
    await page.getByText('a point is the worst of several results').waitFor();
    expect((await savedBy(page, 'Save site-io.write as CSV', 'link')).match(/site-io.write/g)).toHaveLength(
      510,
    );
  });
});
