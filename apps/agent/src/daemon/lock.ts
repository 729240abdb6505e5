import { readFile, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { InputError } from '@gpuvitals/protocol';
import { writeDurably } from '../durable-file.ts';
import { findProcess } from '../process-stat.ts';

/** A process id is used again; with its start time it names one process. Undefined once it has ended. */
function signatureOf(pid: number): string | undefined {
  const found = findProcess(pid);
  return found && !found.isZombie ? `${pid} ${found.startTicks} ${hostname()}\n` : undefined;
}

const lockFile = (stateFolder: string): string => join(stateFolder, 'agent.pid');

/** The process id of the agent that runs on this state folder, if one does. */
export async function findRunningAgent(stateFolder: string): Promise<number | undefined> {
  const signature = await readFile(lockFile(stateFolder), 'utf8').catch(() => '');
  const pid = Number.parseInt(signature, 10);
  return signature === signatureOf(pid) ? pid : undefined;
}

/** Two agents on one outbox would delete each other's records. Resolves to what releases the lock. */
export async function lockState(stateFolder: string): Promise<() => Promise<void>> {
  const pid = await findRunningAgent(stateFolder);
  if (pid !== undefined) throw new InputError(`Another agent, process ${pid}, already uses ${stateFolder}`);
  // A full disk must not keep the agent from reporting.
  await writeDurably(lockFile(stateFolder), signatureOf(process.pid) ?? '').catch(() => {});
  return () => rm(lockFile(stateFolder), { force: true });
}
