import { execFile } from 'node:child_process';
import { chmod, chown, mkdir, stat } from 'node:fs/promises';
import { promisify } from 'node:util';
import { InputError, messageOf } from '@gpuvitals/protocol';

const WRITABLE_BY_OTHERS = 0o002;

/** Whoever can write to the spool can speak for the node. */
export async function assertPrivate(folder: string): Promise<void> {
  if ((await stat(folder)).mode & WRITABLE_BY_OTHERS) {
    throw new InputError(`Every user can write to the spool folder ${folder}. Run: chmod o-w ${folder}`);
  }
}

async function groupId(group: string | number): Promise<number> {
  if (typeof group === 'number') return group;
  const { stdout } = await promisify(execFile)('getent', ['group', '--', group]).catch(() => {
    throw new InputError(`agent.spoolGroup: this node knows no group "${group}"`);
  });
  return Number(stdout.split(':')[2]);
}

/** Makes the folder for the agent's account alone, or for it and the group that runs probe jobs. */
export async function prepareSpool(folder: string, group?: string | number): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  if (group === undefined) return chmod(folder, 0o700);
  await chown(folder, -1, await groupId(group)).catch((error) => {
    throw new InputError(`Cannot give ${folder} to the group ${group}: ${messageOf(error)}`);
  });
  await chmod(folder, 0o770);
}
