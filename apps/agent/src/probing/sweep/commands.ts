import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { SweepApp } from '@gpuvitals/config';
import type { SweepSetting } from '@gpuvitals/probes';
import { stopAll } from '../child.ts';
import { settlesWithin, untilAborted } from '../deadline.ts';
import type { PrivateDaemon } from '../mps/private-daemon.ts';
import type { ProbeContext } from '../runner.ts';
import { type Copy, CopyFailure, makeWorkingFolder, startCopy } from './copy.ts';
import { withThreadPercent } from './workloads.ts';

/** Runs copies of a command at once, each in its own folder, and gives their run times. */
export async function runCommandRound(
  app: SweepApp,
  { percent, clients }: SweepSetting,
  daemon: PrivateDaemon,
  { config, signal }: ProbeContext,
): Promise<number[]> {
  const scratch = await mkdtemp(join(config.sweep.scratch ?? tmpdir(), 'gpuvitals-sweep-'));
  const folders = Array.from({ length: clients }, (_, index) => join(scratch, `copy-${index + 1}`));
  const copies: Copy[] = [];
  try {
    // All of them first: the copies must start together.
    for (const folder of folders) {
      signal.throwIfAborted();
      await makeWorkingFolder(app, folder);
    }
    const env = withThreadPercent(daemon.env, percent);
    for (const [index, folder] of folders.entries()) copies.push(startCopy(app, index + 1, folder, env));
    const allEnded = untilAborted(Promise.all(copies.map(({ ended }) => ended)), signal);
    const isInTime = await settlesWithin(allEnded, app.timeoutS * 1000);
    signal.throwIfAborted();
    if (!isInTime) throw new CopyFailure(`a copy ran for over ${app.timeoutS} s`);
    const runtimesS: number[] = [];
    for (const copy of copies) runtimesS.push(await copy.runtimeS());
    return runtimesS;
  } finally {
    await daemon
      .terminateClients()
      .finally(() => stopAll(copies))
      .finally(() => rm(scratch, { recursive: true, force: true }));
  }
}
