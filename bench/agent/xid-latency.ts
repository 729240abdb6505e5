// Times an Xid from the stand-in driver to its text on an open page, through the built agent and server.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { max, median } from 'simple-statistics';
import { launchBrowser, signedInPage } from '../../test/support/browser.ts';
import { addressOf, runProgram, startProgram } from '../../test/support/program.ts';
import { createWatchedNode } from '../../test/support/watched-node.ts';

const TRIALS = 20;
const SOURCES = {
  'NVML and the kernel log': '',
  'NVML alone': 'nvml',
  'the kernel log alone': 'log',
} as const;

const folder = mkdtempSync(join(tmpdir(), 'gv-bench-'));
const data = ['--data', join(folder, 'data')];
const tokenOf = async (role: string): Promise<string> =>
  (await runProgram('gpuvitals', ['token', 'create', '--role', role, ...data])).stdout.trim();
const [agentToken, viewerToken] = [await tokenOf('agent'), await tokenOf('viewer')];
const server = startProgram('gpuvitals', ['serve', ...data, '--port', '0']);
const url = await addressOf(server);
const { machine, start } = createWatchedNode(folder, url, agentToken);
const agent = start();
const browser = await launchBrowser();
try {
  const { page } = await signedInPage(browser, url, viewerToken);
  await page.goto('');
  await page.getByRole('link', { name: /^n1/ }).click();
  await page.getByText('driver 580').waitFor();
  const body = await page.$('body');
  // Codes that no catalogue lists, so that each opens a finding of its own.
  let code = 500;
  console.log('| seen in | median | slowest | target 2 s |\n| --- | --- | --- | --- |');
  for (const [source, only] of Object.entries(SOURCES)) {
    const timesMs: number[] = [];
    for (let trial = 0; trial < TRIALS; trial++) {
      // So that trials fall at every phase of the timers on the way.
      await sleep(Math.random() * 1000);
      const text = `logged Xid ${++code}`;
      const shown = page.waitForFunction((sought) => sought.body?.textContent?.includes(sought.text), {
        body,
        text,
      });
      const startMs = performance.now();
      machine.xid(trial % 4, code, { only });
      await shown;
      timesMs.push(performance.now() - startMs);
    }
    const [middle, slowest] = [median(timesMs), max(timesMs)].map((ms) => `${(ms / 1000).toFixed(2)} s`);
    console.log(`| ${source} | ${middle} | ${slowest} | ${max(timesMs) <= 2000 ? 'met' : '**missed**'} |`);
  }
} finally {
  await Promise.all([browser.close(), agent.stop(), server.stop()]);
  rmSync(folder, { recursive: true });
}
