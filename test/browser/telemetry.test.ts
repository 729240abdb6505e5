import { describe, expect, it } from 'vitest';
import { axeViolations } from '../support/browser.ts';
import { withBrowser } from '../support/pages.ts';
import { minutesAgo } from '../support/records.ts';
import { startTestServer } from '../support/server.ts';

const openPage = withBrowser();

function reading(minutes: number) {
  const gpu = {
    index: 0,
    uuid: 'GPU-a',
    tempCelsius: 40,
    ecc: { volatileCorrectable: 0 },
    pcie: { replays: 100 - minutes },
  };
  return { kind: 'reading', data: { node: 'n1', time: minutesAgo(minutes), gpus: [gpu] } } as const;
}

describe('readings and the server in a browser', () => {
  it('charts what moved, breaks the line at a silence, and tells none from not reported', async () => {
    const server = await startTestServer();
    await server.store([40, 39, 38, 37, 36, 5, 4, 3, 2, 1].map(reading));
    await server.services.telemetry.settle();
    const page = await openPage(server, 'nodes/n1?tab=readings&range=1h');
    const panel = (name: string) => page.getByRole('region', { name, exact: true });

    const line = await panel('Temperature').locator('.recharts-line-curve').getAttribute('d');
    expect(line?.match(/M/g)).toHaveLength(2);
    await panel('PCIe replays').waitFor();
    await panel('Power').getByText('Nothing was measured').waitFor();
    const signs = () => panel('Errors and slowdowns').textContent();
    await expect.poll(signs).toContain('Correctable ECC errorsnone');
    await expect.poll(signs).toContain('NVLink errorsnot reported');
    expect(await axeViolations(page)).toEqual([]);

    await page.getByText('1y', { exact: true }).click();
    await panel('Temperature').getByText('24 h means').waitFor();
  });

  it("shows the server's failing task", async () => {
    const server = await startTestServer();
    server.services.events.emit('attempted', { task: 'Scheduler', error: new Error('pbsnodes timed out') });
    const page = await openPage(server, 'server');
    await page.getByText('Scheduler fails: pbsnodes timed out').waitFor();
    expect(await page.getByRole('row', { name: /Scheduler/ }).textContent()).toContain('Failing');
    expect(await axeViolations(page)).toEqual([]);
  });
});
