import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '@gpuvitals/config';
import { InputError, messageOf } from '@gpuvitals/protocol';
import { findRunningAgent } from '../daemon/lock.ts';
import { nodeName, stateRoot } from '../identity.ts';
import { listProcesses } from '../process-stat.ts';
import { isPaused, markPaused, markResumed } from './pause-state.ts';

const POLL_MS = 250;

/** The agents that run on this host from the state folder, under whatever name. */
async function findAgents(config: Config): Promise<number[]> {
  const root = stateRoot(config);
  const names = await readdir(root).catch(() => [nodeName(config)]);
  const pids = await Promise.all(names.map((name) => findRunningAgent(join(root, name))));
  return pids.filter((pid) => pid !== undefined);
}

/** The agent holds the driver only in its children. Two empty looks, since one child can follow another. */
async function waitUntilChildless(agents: number[], timeoutS: number): Promise<void> {
  const deadline = performance.now() + timeoutS * 1000;
  for (let emptyLooks = 0; emptyLooks < 2; ) {
    await sleep(POLL_MS);
    const children = listProcesses().filter(({ parent }) => agents.includes(parent));
    emptyLooks = children.length === 0 ? emptyLooks + 1 : 0;
    if (children.length > 0 && performance.now() > deadline) {
      const names = children.map(({ name, pid }) => `${name} (process ${pid})`).join(', ');
      throw new InputError(
        `Paused, but after ${timeoutS} s the driver is still held by ${names}. A process that hangs in the driver cannot be ended: reboot the node.`,
      );
    }
  }
}

function cannotWrite(root: string): (error: unknown) => never {
  return (error) => {
    throw new InputError(
      `Cannot write to ${root}: ${messageOf(error)}. Run this as root or as the agent's user.`,
    );
  };
}

/** Resolves, with what to tell the user, only once the agent holds the driver no longer. */
export async function pause(config: Config, timeoutS: number): Promise<string> {
  const root = stateRoot(config);
  const agents = await findAgents(config);
  if (agents.length === 0 && !config.agent.state) {
    const holder = listProcesses().find(({ name }) => name === 'gpuvitals-nvml');
    if (holder)
      throw new InputError(
        `Process ${holder.parent} holds the driver, but not from ${root}. Give the agent's --state or --config.`,
      );
  }
  await markPaused(root).catch(cannotWrite(root));
  const until = 'until "gpuvitals-agent resume" or the next boot.';
  if (agents.length === 0) return `No agent runs from ${root}. One that starts will be paused ${until}`;
  await waitUntilChildless(agents, timeoutS);
  return `The agent has let go of the driver. It reads and probes no GPU ${until}`;
}

export async function resume(config: Config): Promise<string> {
  const root = stateRoot(config);
  if (!isPaused(root)) return `No agent is paused in ${root}.`;
  await markResumed(root).catch(cannotWrite(root));
  return 'Resumed. After a reset or a driver update, recheck the node.';
}
