import { readFile, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { InputError } from '@gpuvitals/protocol';
import { writeDurably } from '../durable-file.ts';

/** A process id is used again; with its start time it names one process. Undefined once it has ended. */
async function signatureOf(pid: number): Promise<string | undefined> {
  const stat = await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => '');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [state, startTicks] = [fields[0], fields[19]];
  return startTicks && state !== 'Z' ? `${pid} ${startTicks} ${hostname()}\n` : undefined;
}

const lockFile = (stateFolder: string): string => join(stateFolder, 'agent.pid');

/** The process id of the agent that runs on this state folder, if one does. */
export async function findRunningAgent(stateFolder: string): Promise<number | undefined> {
  const signature = await readFile(lockFile(stateFolder), 'utf8').catch(() => '');
  const pid = Number.parseInt(signature, 10);
  return signature === (await signatureOf(pid)) ? pid : undefined;
}

/** Two agents on one outbox would delete each other's records. Resolves to what releases the lock. */
export async function lockState(stateFolder: string): Promise<() => Promise<void>> {
  const pid = await findRunningAgent(stateFolder);
  if (pid !== undefined) throw new InputError(`Another agent, process ${pid}, already uses ${stateFolder}`);
  // A full disk must not keep the agent from reporting.
  await writeDurably(lockFile(stateFolder), (await signatureOf(process.pid)) ?? '').catch(() => {});
  return () => rm(lockFile(stateFolder), { force: true });
}
