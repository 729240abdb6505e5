import { createFleet, DERECHO, startSimulation } from '@gpuvitals/simulator';
import { describe, expect, it, onTestFinished } from 'vitest';
import { FAILURE, startSite } from '../../apps/server/test/scheduler/site.ts';
import { axeViolations } from '../support/browser.ts';
import { withBrowser } from '../support/pages.ts';
import { startTestServer } from '../support/server.ts';

const openPage = withBrowser();

const FAULTS = [
  { kind: 'slow-network', nodes: 'deg0003', daysAgo: 1, factor: 3 },
  { kind: 'lost-gpu', nodes: 'deg0005', daysAgo: 0.5, gpu: 1 },
] as const;

/** Eight simulated nodes under the simulated scheduler. */
async function startCluster(scheduler = {}) {
  const server = await startTestServer({ scheduler: { pollS: 0.5, simulation: { nodes: 8 }, ...scheduler } });
  const fleet = createFleet({ scenario: { ...DERECHO, changes: FAULTS, sweeps: [] }, nodes: 8 });
  const endpoint = { base: new URL(server.url), token: await server.token('agent') };
  const simulation = startSimulation({ endpoint, fleet, days: 1, recheckMs: 100 });
  onTestFinished(simulation.stop);
  await simulation.loaded;
  return { server, fleet };
}

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const textOf = (page, name) => () => page.getByRole('region', { name, exact: true }).innerText();

describe('under a scheduler, an admin', { timeout: 240_000 }, () => {
  it('tests the fleet, reruns the failure and signs off, then finds the slow end of a pair', async () => {
    const { server } = await startCluster();
    const page = await openPage(server, 'campaigns');
    await press(page, 'New campaign…');
    await page.getByLabel('Nodes', { exact: true }).fill('deg[0001-0008]');
    await page.getByLabel('Name', { exact: true }).fill('After maintenance');
    await press(page, 'Start');
    await press(page, 'Rerun the failures (1)');
    await expect.poll(textOf(page, 'Nodes')).toMatch(/deg0005\s+Fail[\s\S]*?\s2\s+deg0001/);
    await press(page, 'Sign off…');
    await page.getByLabel('Note').fill('deg0005 is with the vendor');
    await press(page, 'Sign off');
    await page.getByText('Signed off by').waitFor();
    expect(await axeViolations(page)).toEqual([]);

    await page.getByRole('link', { name: 'Campaigns' }).click();
    await page.getByRole('link', { name: 'After maintenance' }).waitFor();
    expect(await axeViolations(page)).toEqual([]);
    await press(page, 'Test pairs…');
    await page.getByLabel('Nodes', { exact: true }).fill('deg[0001-0008]');
    await press(page, 'Start');
    await page.getByText('The faulty end is deg0003').waitFor();
    expect(
      await page
        .getByRole('img', { name: /^Matrix/ })
        .locator('.pair.fail')
        .count(),
    ).toBe(4);
    expect(await axeViolations(page)).toEqual([]);
  });

  it("takes a node offline and returns it, looks up a ticket's job, and watches a hook's trial", async () => {
    const { server, fleet } = await startCluster({
      hooks: { nodes: 'deg[0001-0002]' },
      offlining: { mode: 'report' },
    });
    const page = await openPage(server, 'nodes/deg0001');
    await press(page, 'Take offline…');
    await page.getByLabel('Reason').fill('<b>fan</b> noise');
    await press(page, 'Take offline');
    await expect.poll(textOf(page, 'Scheduler')).toMatch(/offline[\s\S]*by test-admin.*<b>fan<\/b> noise/);
    expect(await axeViolations(page)).toEqual([]);
    await press(page, 'Return to service…');
    await press(page, 'Check and return');
    await expect.poll(textOf(page, 'Scheduler')).toContain('Returned to service');

    const { id } = fleet.jobBefore('deg0005', Date.now());
    await page.getByRole('button', { name: /^Search/ }).click();
    await page.getByRole('combobox', { name: /job id/ }).fill(id.replace(/\..*/, ''));
    await page.getByRole('option', { name: id }).click();
    await expect.poll(textOf(page, 'Its nodes')).toContain('deg0005');
    expect(await axeViolations(page)).toEqual([]);

    await page.goto('scheduler');
    await expect.poll(textOf(page, 'Hooks')).toContain('2 of 2 nodes have reported');
    await expect
      .poll(textOf(page, 'Automatic offlining'))
      .toMatch(/report-only[\s\S]*deg0005\s+simulated\s+Would go offline/);
    expect((await server.get('/nodes/deg0005')).scheduler.offline).toBe(false);
    expect(await axeViolations(page)).toEqual([]);
  });
});

it('shows what the doctor and the hooks found, and starts a campaign in a reservation', async () => {
  const settings = { job: { queue: 'main' }, offlining: { mode: 'enforce' }, hooks: { verdictWaitS: 0 } };
  const { pbs, server, answer } = await startSite(['n1', 'n2'], settings);
  const scattered = Array.from({ length: 20 }, (_, at) => `(n${11 + 2 * at}:ncpus=4)`).join('+');
  pbs.setReservations(
    'Resv ID: M4.pbs\nReserve_Name = spring\nqueue = M4\nresv_nodes = (n2:ncpus=4)\n\n' +
      `Resv ID: R5.pbs\nqueue = R5\nresv_nodes = ${scattered}\n`,
  );
  await answer('n1', null, { hook: 'after-job', job: '7.pbs', gate: 'missed', problems: [FAILURE] });
  const page = await openPage(server, 'scheduler');
  await expect.poll(textOf(page, 'Between jobs')).toMatch(/n1\s+Went on: no verdict\s+7\.pbs/);
  await expect.poll(textOf(page, 'Set-up')).toMatch(/rights\s+Pass[\s\S]*results\s+Warn/);
  expect(await axeViolations(page)).toEqual([]);

  await page.getByRole('link', { name: 'Campaigns' }).click();
  await press(page, 'New campaign…');
  await page.getByLabel('Reservation').selectOption({ label: 'spring (M4): maintenance, n2' });
  expect(await page.getByRole('option', { name: /^R5/ }).innerText()).toMatch(/^R5: n\[11,13,.*…$/);
  await page.getByLabel('Account').fill('P1');
  await press(page, 'Start');
  await expect.poll(() => pbs.calls('qsub')).toMatchObject([expect.stringMatching(/host=n2 .* -q M4 -A P1/)]);
});
