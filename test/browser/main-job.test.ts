import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { axeViolations } from '../support/browser.ts';
import { withBrowser } from '../support/pages.ts';
import { addressOf, QUIET_AGENT, runProgram, startProgram } from '../support/program.ts';
import { scratchFolder } from '../support/scratch.ts';

const openPage = withBrowser();

function start(program: string, args: string[]) {
  const running = startProgram(program, args, { env: QUIET_AGENT });
  onTestFinished(async () => void (await running.stop()));
  return running;
}

it('a recheck pressed in the browser brings a real MPI result, which outlives the server', {
  timeout: 240_000,
}, async () => {
  const folder = scratchFolder();
  const data = ['--data', join(folder, 'data')];
  const token = async (...scope: string[]) =>
    (await runProgram('gpuvitals', ['token', 'create', ...scope, ...data])).stdout;
  const tokenFile = join(folder, 'agent.token');
  writeFileSync(tokenFile, await token('--role', 'agent', '--nodes', 'node1'), { mode: 0o600 });
  const server = start('gpuvitals', ['serve', ...data, '--port', '0']);
  const url = await addressOf(server);
  const startAgent = () =>
    start('gpuvitals-agent', [
      'run',
      '--server',
      url,
      '--token-file',
      tokenFile,
      '--name',
      'node1',
      '--state',
      join(folder, 'agent'),
    ]);

  const page = await openPage({ url, adminToken: await token('--role', 'operator') });
  await page.getByText('No nodes yet').waitFor();
  const agent = startAgent();
  await page.getByRole('link', { name: /^node1/ }).click();

  await agent.stop();
  await page.getByText('agent away').waitFor();
  await page.getByRole('button', { name: 'Recheck', exact: true }).click();
  const progress = page.getByRole('region', { name: 'Recheck' });
  await progress.getByText('Waiting', { exact: true }).waitFor();
  startAgent();
  await progress.getByText('Done').waitFor({ timeout: 120_000 });

  const { runs } = await (await page.request.get('api/v1/nodes/node1/runs?probe=mpi-pingpong')).json();
  expect(runs).toMatchObject([{ outcome: 'done', simulated: false, recheck: expect.any(String) }]);
  expect(runs[0].setup.mpi).toMatch(/MPICH|Open MPI/);
  const result = page.getByRole('region', { name: 'MPI ping-pong' });
  await expect.poll(() => result.locator('circle').count()).toBe(80);
  const facts = await result.locator('dl').innerText();
  expect(facts).toContain(runs[0].result.fit.rSquared.toFixed(3));
  expect(await axeViolations(page)).toEqual([]);

  await server.stop('SIGKILL');
  const lost = page.getByText('Not connected to the server');
  await lost.waitFor();
  await addressOf(start('gpuvitals', ['serve', ...data, '--port', new URL(url).port]));
  await lost.waitFor({ state: 'detached' });
  await page.reload();
  expect(await result.locator('dl').innerText()).toBe(facts);
});
