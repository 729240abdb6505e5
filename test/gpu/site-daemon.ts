import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const CONTROL = 'nvidia-cuda-mps-control';

/** An MPS daemon in a folder of its own, started as a site's job prologue would: not by the agent. */
export async function startSiteDaemon() {
  const folder = mkdtempSync('/tmp/gv-site-');
  const env = { CUDA_MPS_PIPE_DIRECTORY: folder, CUDA_MPS_LOG_DIRECTORY: folder };
  const options = { env: { ...process.env, ...env }, encoding: 'utf8', timeout: 10_000 } as const;
  const ask = (command: string) => spawnSync(CONTROL, { ...options, input: `${command}\n` });
  const daemon = spawn(CONTROL, ['-f'], { env: options.env, stdio: 'ignore' });
  const ended = once(daemon, 'exit');
  do await sleep(20);
  while (daemon.exitCode === null && ask('get_server_list').status !== 0);
  return {
    env,
    pid: daemon.pid as number,
    ask,
    async stop() {
      ask('quit');
      daemon.kill('SIGKILL');
      await ended;
      rmSync(folder, { recursive: true });
    },
  };
}
