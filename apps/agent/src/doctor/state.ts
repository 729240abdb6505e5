import { constants, existsSync } from 'node:fs';
import { access, statfs } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Config } from '@gpuvitals/config';
import { messageOf } from '@gpuvitals/protocol';
import { findRunningAgent } from '../daemon/lock.ts';
import { spoolFolder, stateFolder, stateRoot } from '../identity.ts';
import { isPaused } from '../monitor/pause-state.ts';
import { assertPrivate } from '../spool/folder.ts';
import { type Answer, fail, ok, warn } from './diagnosis.ts';

const MIB = 2 ** 20;

/** By the numbers that statfs gives. An overlay is the root of a stateless image, or of a container. */
const FORGETFUL_FILE_SYSTEMS = new Map([
  [0x01021994, 'tmpfs'],
  [0x858458f6, 'ramfs'],
  [0x794c7630, 'an overlay'],
]);

const nearestExisting = (path: string): string => (existsSync(path) ? path : nearestExisting(dirname(path)));

export async function checkState(config: Config): Promise<Answer> {
  const folder = stateFolder(config);
  const existing = nearestExisting(folder);
  try {
    await access(`${existing}/`, constants.W_OK | constants.X_OK);
    if (existsSync(spoolFolder(config))) await assertPrivate(spoolFolder(config));
  } catch (error) {
    return fail(
      `${folder} cannot be used: ${messageOf(error)}`,
      'Name a folder that only this account can write to with --state.',
    );
  }
  const { type, bavail, bsize } = await statfs(existing);
  const forgetful = FORGETFUL_FILE_SYSTEMS.get(type);
  if (forgetful) {
    return warn(
      `${folder} is on ${forgetful}. On a diskless node, results that wait there are lost at the reboot that follows a fault.`,
      'Name a folder on shared storage with --state. All nodes can use the same one.',
    );
  }
  const freeMiB = Math.floor((bavail * bsize) / MIB);
  const room = `${folder} has ${freeMiB} MiB free`;
  if (freeMiB >= config.agent.outboxMiB) return ok(`${room}.`);
  return warn(
    `${room}, and the outbox may need ${config.agent.outboxMiB}.`,
    'Make room, or name another folder with --state.',
  );
}

export async function checkAgent(config: Config): Promise<Answer> {
  const pid = await findRunningAgent(stateFolder(config));
  if (isPaused(stateRoot(config)))
    return warn('It is paused: no readings and no probes.', 'Run "gpuvitals-agent resume".');
  return ok(pid ? `Running as process ${pid}.` : 'Not running on this state folder.');
}
