import { spawn } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createStandInNode } from '../../../test/support/nvml-stand-in.ts';
import { runProgram } from '../../../test/support/program.ts';
import { scratchFolder } from '../../../test/support/scratch.ts';
import { startLinkPeer } from './support/link-peer.ts';
import { createAgentNode } from './support/running-agent.ts';

const order = (recheck, ids = ['mpi-pingpong'], fields = {}) => ({
  type: 'probe',
  recheck,
  probes: ids.map((id) => ({ id })),
  ...fields,
});

async function setUp({ env = {}, scheduler = 'none' } = {}) {
  const peer = await startLinkPeer({ scheduler });
  const node = createAgentNode(peer, env);
  async function start() {
    const hellos = peer.received('hello').length;
    const agent = node.start();
    await expect.poll(() => peer.received('hello').length).toBeGreaterThan(hellos);
    return agent;
  }
  const progress = () =>
    peer
      .received('progress')
      .map(({ state, detail }) => `${state}: ${detail}`)
      .at(-1);
  const runsOf = (recheck) =>
    [...new Map(peer.runs().map((run) => [run.id, run])).values()].filter((run) => run.recheck === recheck);
  const finished = (recheck, runs = 1) => expect.poll(() => runsOf(recheck)).toHaveLength(runs);
  return { peer, node, probe: node.probe, agent: await start(), start, progress, runsOf, finished };
}

function startUserProgram(name = 'sleep') {
  const file = join(scratchFolder(), name);
  symlinkSync('/bin/sleep', file);
  const child = spawn(file, ['600']);
  onTestFinished(() => void child.kill());
  return child.pid;
}

describe('a recheck', () => {
  it('gives one run for each probe, with no GPU, and starts nothing twice, even after a restart', async () => {
    const { peer, probe, agent, start, runsOf, finished } = await setUp({
      env: { CUDA_VISIBLE_DEVICES: '' },
    });
    const first = order('first', ['mps', 'mpi-pingpong', 'from-a-later-release', 'bandwidth']);
    peer.send(first);
    peer.send(first);
    await finished('first', 4);
    expect(runsOf('first').map(({ probe, outcome }) => `${probe} ${outcome}`)).toEqual([
      'mps skipped',
      'mpi-pingpong error',
      'from-a-later-release skipped',
      'bandwidth skipped',
    ]);
    expect(await agent.stop()).toMatchObject({ code: 0 });

    await start();
    peer.send(first);
    peer.send(order('second', ['memory']));
    await finished('second');
    expect([runsOf('first').length, probe.starts()]).toEqual([4, 1]);
  });

  it('goes on after the agent is killed, but not after the node has restarted', async () => {
    const { peer, node, probe, agent, start, runsOf, finished } = await setUp();
    probe.hold();
    peer.send(order('r'));
    await expect.poll(probe.starts).toBe(1);
    await agent.stop('SIGKILL');
    const second = await start();
    peer.send(order('r'));
    await expect.poll(probe.starts).toBe(2);
    await second.stop('SIGKILL');

    const ledger = join(node.folder, 'rechecks.json');
    writeFileSync(ledger, readFileSync(ledger, 'utf8').replace(/[0-9a-f-]{36}/, 'an-earlier-boot'));
    await start();
    peer.send(order('r'));
    await finished('r');
    expect(runsOf('r')).toMatchObject([
      { outcome: 'error', reason: expect.stringContaining('node restarted') },
    ]);
    expect(probe.starts()).toBe(2);
  });

  it('says that it waits for other probes, and stops when it is cancelled', async () => {
    const { peer, probe, progress, runsOf, finished } = await setUp();
    probe.hold();
    peer.send(order('first'));
    await expect.poll(probe.isRunning).toBe(true);
    peer.send(order('second', ['memory']));
    await expect.poll(progress).toBe('waiting: Other probes are running on this node');
    peer.send({ type: 'cancel', recheck: 'first' });
    await finished('second');
    expect([runsOf('first'), probe.isRunning()]).toEqual([[], false]);
  });
});

describe('the gate', () => {
  it('waits for the user of a GPU, and gives way to a new one', async () => {
    const machine = createStandInNode(scratchFolder());
    const user = startUserProgram('train');
    machine.setProcesses(2, [user]);
    const { peer, probe, progress, runsOf, finished } = await setUp({ env: machine.env });
    probe.hold();
    peer.send(order('r'));
    await expect.poll(progress).toMatch(new RegExp(`^waiting: GPU 2 is in use by train .*pid ${user}`));
    expect(probe.starts()).toBe(0);

    machine.setProcesses(2, []);
    peer.send(order('r'));
    await expect.poll(probe.isRunning).toBe(true);
    machine.setProcesses(0, [user]);
    await expect.poll(progress).toMatch(/^waiting: GPU 0 is in use/);
    expect([runsOf('r'), probe.isRunning()]).toEqual([[], false]);

    probe.release();
    machine.setProcesses(0, []);
    peer.send(order('r'));
    await finished('r');
  });

  it('still gives way after the process that watches the GPUs was killed', async () => {
    const machine = createStandInNode(scratchFolder());
    const { peer, probe, progress } = await setUp({ env: machine.env });
    probe.hold();
    peer.send(order('r'));
    await expect.poll(probe.isRunning).toBe(true);
    // The monitor's and the gate's.
    await expect.poll(machine.holders).toHaveLength(2);
    for (const pid of machine.holders()) process.kill(pid, 'SIGKILL');

    machine.setProcesses(0, [startUserProgram('train')]);
    await expect.poll(progress).toMatch(/^waiting: GPU 0 is in use/);
    expect(probe.isRunning()).toBe(false);
  });

  it('under a scheduler probes only on a live lease, and never on its own schedule', async () => {
    const env = { GPUVITALS_AGENT_SCHEDULE_PROBES: '[mpi-pingpong]', GPUVITALS_AGENT_SCHEDULE_EVERY_S: '1' };
    const { peer, probe, progress, runsOf, finished } = await setUp({ env, scheduler: 'pbs' });
    probe.hold();
    peer.send(order('r'));
    await expect.poll(progress).toMatch(/^waiting: .*pbs keeps jobs off/);
    expect(probe.starts()).toBe(0);

    const renewal = setInterval(() => peer.send(order('r', undefined, { leaseS: 2 })), 200);
    onTestFinished(() => clearInterval(renewal));
    await expect.poll(probe.isRunning).toBe(true);
    clearInterval(renewal);
    await expect.poll(progress).toMatch(/^waiting: .*pbs keeps jobs off/);
    expect([runsOf('r'), probe.isRunning()]).toEqual([[], false]);

    probe.release();
    peer.send(order('r', undefined, { leaseS: 60 }));
    await finished('r');
    expect(runsOf(null)).toEqual([]);
  });

  it('stops probing when the server ends its lease, however long that was to last', async () => {
    const { peer, probe, progress, runsOf } = await setUp({ scheduler: 'pbs' });
    probe.hold();
    peer.send(order('r', undefined, { leaseS: 600 }));
    await expect.poll(probe.isRunning).toBe(true);
    peer.send({ type: 'end-lease', recheck: 'r' });
    await expect.poll(progress).toMatch(/^waiting: .*pbs keeps jobs off/);
    expect([runsOf('r'), probe.isRunning()]).toEqual([[], false]);
  });

  it("refuses beside a scheduler's daemon that the server does not know of", async () => {
    const name = `mom${process.pid}`;
    startUserProgram(name);
    const { peer, probe, progress } = await setUp({ env: { GPUVITALS_AGENT_BATCH_DAEMONS: `[${name}]` } });
    peer.send(order('r'));
    await expect.poll(progress).toMatch(new RegExp(`^refused: ${name} runs on this node.*scheduler.kind`));
    expect(probe.starts()).toBe(0);
  });
});

describe('the agent', () => {
  it('with no scheduler probes on its own schedule', async () => {
    const env = { GPUVITALS_AGENT_SCHEDULE_PROBES: '[memory]', GPUVITALS_AGENT_SCHEDULE_EVERY_S: '1' };
    const { runsOf } = await setUp({ env });
    await expect.poll(() => runsOf(null).length).toBeGreaterThan(1);
  });

  it("sends what a job's check leaves in the spool, under its own name", async () => {
    const { peer, runsOf, finished } = await setUp();
    await runProgram('gpuvitals-agent', [
      'check',
      'memory',
      '--spool',
      peer.received('hello')[0].spoolDirectory,
    ]);
    await finished(null);
    expect(runsOf(null)).toMatchObject([{ probe: 'memory', node: 'n1' }]);
  });

  it('does not share its outbox with a second agent', async () => {
    const { node, agent } = await setUp();
    expect(await node.start().ended).toMatchObject({
      code: 3,
      stderr: expect.stringContaining(`process ${agent.pid}`),
    });
  });

  it('refuses at once to send its token in the clear', async () => {
    const { code, stderr } = await runProgram('gpuvitals-agent', [
      'run',
      '--server',
      'http://monitor.invalid',
    ]);
    expect([code, stderr]).toEqual([3, expect.stringContaining('is for loopback')]);
  });
});
