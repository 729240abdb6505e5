import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createStandInNode, NVML } from '../../../test/support/nvml-stand-in.ts';
import { QUIET_AGENT, runProgram } from '../../../test/support/program.ts';
import { scratchFolder } from '../../../test/support/scratch.ts';
import { connectAgent } from '../../../test/support/scripted-agent.ts';
import { startTestServer } from '../../../test/support/server.ts';
import { startLinkPeer } from './support/link-peer.ts';

async function doctor(args = [], env = {}) {
  const options = { env: { ...QUIET_AGENT, ...env } };
  const { code, stdout } = await runProgram(
    'gpuvitals-agent',
    ['doctor', '--json', '--state', scratchFolder(), ...args],
    options,
  );
  return { code, ...Object.fromEntries(JSON.parse(stdout).checks.map((check) => [check.name, check])) };
}

const answer = (status, detail) => ({ status, detail: expect.stringMatching(detail) });

describe('doctor', () => {
  it("tests the link and the token, and leaves the node's agent its place", async () => {
    const server = await startTestServer();
    const agent = await connectAgent(server, 'n1');
    const tokenFile = join(scratchFolder(), 'token');
    writeFileSync(tokenFile, await server.token('agent', 'n1'));
    const as = (name) => doctor(['--server', server.url, '--token-file', tokenFile, '--name', name]);

    expect(await as('n1')).toMatchObject({
      server: { status: 'ok' },
      clock: { status: 'ok' },
      scheduler: answer('ok', /^None/),
    });
    expect(await as('n2')).toMatchObject({ code: 2, server: answer('fail', /does not speak for n2/) });
    expect(await agent.deliver([])).toMatchObject({ type: 'ack' });
  });

  it('names a wrong clock, an unconfigured scheduler, a state folder in memory and what is missing', async () => {
    const peer = await startLinkPeer();
    const { hello } = peer.answers;
    peer.answers.hello = () => ({ ...hello(), serverTime: new Date(Date.now() + 3_600_000).toISOString() });
    const state = mkdtempSync('/dev/shm/gv-');
    onTestFinished(() => rmSync(state, { recursive: true }));
    const checks = await doctor(['--server', peer.url, '--token-file', peer.tokenFile, '--state', state], {
      ...createStandInNode(scratchFolder()).env,
      GPUVITALS_PROFILES: '[{ name: big, nodes: n1, gpus: 8 }]',
      GPUVITALS_AGENT_NAME: 'n1',
      GPUVITALS_AGENT_BATCH_DAEMONS: '[node, MainThread]',
      GPUVITALS_MONITOR_KERNEL_LOG: '/nonexistent',
      GPUVITALS_MPI_LAUNCHER: 'no-such-launcher',
    });
    expect(checks).toMatchObject({
      driver: answer('warn', /4 x NVIDIA A100.*of 8 expected/),
      clock: answer('warn', /^3\d{3}.* s behind/),
      scheduler: { status: 'warn', mend: expect.stringContaining('scheduler.kind') },
      state: answer('warn', /tmpfs.*diskless/),
      'kernel-log': answer('warn', /cannot be read/),
      mpi: { status: 'warn' },
    });
  });

  it('fails on a broken driver, and says how to mend it', async () => {
    const machine = createStandInNode(scratchFolder());
    machine.failToStart(NVML.mismatch);
    const { code, stdout } = await runProgram(
      'gpuvitals-agent',
      ['doctor', '--state', scratchFolder()],
      machine,
    );
    expect([code, stdout]).toEqual([
      2,
      expect.stringMatching(/^fail +driver .*differ in version.*\n +-> Reboot/m),
    ]);
  });
});
