import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { axeViolations } from '../support/browser.ts';
import { NVML } from '../support/nvml-stand-in.ts';
import { withBrowser } from '../support/pages.ts';
import { gpuOf, minutesAgo, readingRecord } from '../support/records.ts';
import { scratchFolder } from '../support/scratch.ts';
import { scriptPbs } from '../support/scripted-pbs.ts';
import { startTestServer } from '../support/server.ts';
import { createWatchedNode } from '../support/watched-node.ts';

const openPage = withBrowser();

async function setUp(settings = {}) {
  const server = await startTestServer(settings);
  const node = createWatchedNode(scratchFolder(), server.url, await server.token('agent', 'n1'), {
    GPUVITALS_MONITOR_EVERY_S: '0.5',
  });
  function start() {
    const agent = node.start();
    onTestFinished(async () => void (await agent.stop('SIGKILL')));
    return agent;
  }
  const agent = start();
  await expect.poll(async () => (await server.get('/nodes/n1')).verdict).toBe('pass');
  return { ...node, server, agent, start };
}

/** A process of a job, under any name, that lasts until it is killed. */
function startInJob(job: string, name: string, ...args: string[]) {
  const program = join(scratchFolder(), name);
  writeFileSync(program, '#!/bin/sh\nread line\n', { mode: 0o755 });
  const child = spawn(program, args, { env: { PBS_JOBID: job } });
  onTestFinished(() => void child.kill());
  return child;
}

it('an Xid shows on the open page, outlives the agent, and asks for a recheck after pause and resume', async () => {
  const { server, machine, agent, start, command } = await setUp();
  const page = await openPage(server, 'nodes/n1?tab=hardware');
  await page.getByRole('table', { name: 'GPUs now' }).getByText('12 active').first().waitFor();

  machine.xid(2, 119);
  const attention = page.getByRole('region', { name: 'Needs attention' });
  await attention.getByText('GPU 2 logged Xid 119: GSP firmware timeout.').waitFor();
  expect(await axeViolations(page)).toEqual([]);

  await agent.stop('SIGKILL');
  await expect.poll(machine.holders).toEqual([]);
  start();
  await expect.poll(machine.holders).toHaveLength(1);
  machine.fail(0, NVML.hang);
  expect(await command('pause')).toMatchObject({ code: 0, stdout: expect.stringContaining('has let go') });
  expect(machine.holders()).toEqual([]);
  machine.fail(0, NVML.ok);
  expect((await command('resume')).code).toBe(0);
  await attention.getByText('Recheck the node: a pass closes this finding').waitFor();

  await page.getByRole('button', { name: 'History' }).click();
  await page.getByRole('table', { name: 'Timeline' }).getByText('The agent was resumed').waitFor();
  expect((await server.get('/findings?state=all')).findings).toMatchObject([{ code: 'xid.119', count: 1 }]);
  expect(await axeViolations(page)).toEqual([]);
});

it('an admin finds what a finished job left behind', async () => {
  const pbs = scriptPbs(['n1']);
  pbs.setJob('41.pbs', 'job_state=R|euser=ann|stime=1700000000|exec_host=n1/0');
  pbs.setNode('n1', { jobs: '41.pbs' });
  const { server, machine } = await setUp({ scheduler: { kind: 'pbs', pollS: 1 }, health: { jobGraceS: 1 } });
  const [solver, daemon] = [
    startInJob('41.pbs', 'solver'),
    startInJob('41.pbs', 'nvidia-cuda-mps-control', '-d'),
  ];
  machine.setProcesses(1, [solver.pid as number]);
  pbs.setNode('n1', { jobs: '' });

  const page = await openPage(server);
  await page.getByText('Processes outlive their job').waitFor();
  await page.getByText('An MPS daemon was left behind').waitFor();
  await page.goto('nodes/n1?tab=hardware');
  await page.getByText('GPU 1 is held by a process left behind by job 41.pbs.').waitFor();
  for (const [table, { pid }] of [
    ['Processes', solver],
    ['MPS daemons', daemon],
  ] as const) {
    const row = page.getByRole('table', { name: table }).getByRole('row', { name: String(pid) });
    await row.getByRole('link', { name: '41.pbs' }).waitFor();
  }
  expect(await axeViolations(page)).toEqual([]);

  machine.setProcesses(1, []);
  await page.getByText('GPU 1 is held by').waitFor({ state: 'detached' });
});

it('an admin follows a moved GPU from its serial number, and sees its odd VBIOS', async () => {
  const server = await startTestServer();
  const moved = { ...gpuOf('n1', 3), serial: '1569999', vbios: 'OLD' };
  const reading = (node: string, minutes: number, last: object) =>
    readingRecord(node, {
      time: minutesAgo(minutes),
      gpus: [
        ...[0, 1, 2].map((index) => ({ ...gpuOf(node, index), vbios: 'NEW' })),
        { ...gpuOf(node, 3), ...last },
      ],
    });
  await server.store([reading('n1', 90, { ...moved, inforomCorrupt: true })]);
  await server.store([reading('n1', 30, { uuid: 'GPU-spare', vbios: 'NEW' }), reading('n2', 1, moved)]);

  const page = await openPage(server);
  await page.locator('.search-button').click();
  await page.getByRole('combobox', { name: /serial/i }).fill('1569999');
  await page.getByRole('option', { name: /n2 GPU 3/ }).click();
  const places = page.getByRole('table', { name: 'Places' }).getByRole('link');
  await expect.poll(() => places.allTextContents()).toEqual(['n2', 'n1']);
  await page
    .getByRole('table', { name: 'Timeline' })
    .getByText('Closed: GPU 3 has a corrupt InfoROM.')
    .waitFor();
  expect(await axeViolations(page)).toEqual([]);

  await page.goto('versions');
  await page
    .getByRole('row', { name: /OLD.*Odd one out/ })
    .getByRole('link')
    .waitFor();
  expect(await axeViolations(page)).toEqual([]);
});
