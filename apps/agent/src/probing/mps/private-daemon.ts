import { spawn } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { MpsSettings } from '@gpuvitals/config';
import { superviseChild } from '../child.ts';
import { settlesWithin } from '../deadline.ts';
import { ProbeSkipped } from '../errors.ts';
import type { TargetGpu } from '../runner.ts';
import { daemonState, sendControl } from './control.ts';

/**
 * The shell holds the daemon only as long as its own input is open. So the daemon is quit and its folder
 * removed even when this process is killed.
 */
const KEEPER = `"$1" -f </dev/null &
read -r _
echo quit | "$1"
wait
rm -rf "$CUDA_MPS_PIPE_DIRECTORY"`;

const POLL_MS = 5;
const QUIT_WAIT_MS = 10_000;

export interface PrivateDaemon {
  /** The environment that leads a client to it. */
  env: NodeJS.ProcessEnv;
  isAnswering: boolean;
  /** Takes all its clients off the GPU, after which they can be killed without wedging the server. */
  terminateClients(): Promise<void>;
}

async function terminateClients(settings: MpsSettings, env: NodeJS.ProcessEnv): Promise<void> {
  const listPids = async (command: string): Promise<string[]> =>
    (await sendControl(command, settings, env)).stdout.match(/^\d+$/gm) ?? [];
  // It answers once the client's work has left the GPU.
  const patient = { ...settings, answerWithinS: settings.attachWithinS };
  for (const server of await listPids('get_server_list')) {
    for (const client of await listPids(`get_client_list ${server}`)) {
      await sendControl(`terminate_client ${server} ${client}`, patient, env);
    }
  }
}

/** Runs `work` with an MPS daemon of our own, which sees only these GPUs and is gone afterwards. */
export async function withPrivateDaemon<Value>(
  settings: MpsSettings,
  gpus: readonly TargetGpu[],
  signal: AbortSignal,
  work: (daemon: PrivateDaemon) => Promise<Value>,
): Promise<Value> {
  const folder = await mkdtemp(join(settings.privateFolder, 'gpuvitals-mps-'));
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('CUDA_MPS_'))),
    CUDA_MPS_PIPE_DIRECTORY: folder,
    CUDA_MPS_LOG_DIRECTORY: folder,
    // A daemon numbers its GPUs anew, so both sides name them by UUID.
    CUDA_VISIBLE_DEVICES: gpus.map(({ uuid }) => uuid).join(','),
  };
  const running = spawn('/bin/sh', ['-c', KEEPER, 'gpuvitals-mps-keeper', settings.control], {
    env,
    detached: true,
    stdio: ['pipe', 'ignore', 'pipe'],
  });
  const keeper = superviseChild(running, { group: true });
  let isAnswering = false;

  async function awaitStart(): Promise<boolean> {
    const deadlineMs = performance.now() + settings.answerWithinS * 1000;
    do {
      await sleep(POLL_MS);
      const state = await daemonState(settings, env, signal);
      if (!state)
        throw new ProbeSkipped(`${settings.control} is not installed, so no MPS daemon can be started`);
      if (state !== 'none') return state === 'answering';
    } while (performance.now() < deadlineMs);
    throw new Error(`A private MPS daemon did not start. ${keeper.errorText()}`.trim());
  }

  try {
    isAnswering = await awaitStart();
    return await work({ env, isAnswering, terminateClients: () => terminateClients(settings, env) });
  } finally {
    running.stdin.end();
    if (isAnswering) await settlesWithin(keeper.exited, QUIT_WAIT_MS);
    await keeper.stop().finally(() => rm(folder, { recursive: true, force: true }));
  }
}
