import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { QUIET_AGENT, startProgram } from '../../../../test/support/program.ts';
import { scratchFolder } from '../../../../test/support/scratch.ts';

/** An MPI launcher that counts its starts, and lasts for as long as the test holds it. */
function createHeldLauncher(folder) {
  const [file, starts, hold] = ['mpiexec', 'starts', 'hold'].map((name) => join(folder, name));
  const script = `#!/bin/sh\n[ "$1" = --version ] && exit\necho $$ >> ${starts}\nwhile [ -e ${hold} ]; do sleep 0.1; done\n`;
  writeFileSync(file, script, { mode: 0o755 });
  const pids = () => (existsSync(starts) ? readFileSync(starts, 'utf8').split('\n').filter(Boolean) : []);
  return {
    env: { GPUVITALS_MPI_LAUNCHER: file, GPUVITALS_MPI_PROGRAM: file },
    starts: () => pids().length,
    isRunning: () => pids().some((pid) => existsSync(`/proc/${pid}/exe`)),
    hold: () => writeFileSync(hold, ''),
    release: () => rmSync(hold, { force: true }),
  };
}

/** A node named n1, on which the built agent can be started again and again. Its `mpi-pingpong` is `probe`. */
export function createAgentNode({ url, tokenFile }, env = {}) {
  const state = scratchFolder();
  const probe = createHeldLauncher(scratchFolder());
  const args = ['--server', url, '--token-file', tokenFile, '--state', state, '--name', 'n1'];
  function start(command = 'run', ...more) {
    const agent = startProgram('gpuvitals-agent', [command, ...args, ...more], {
      env: { ...QUIET_AGENT, ...probe.env, ...env },
    });
    onTestFinished(async () => void (await agent.stop('SIGKILL')));
    return agent;
  }
  return { state, folder: join(state, 'n1'), probe, start };
}
