import { statSync } from 'node:fs';
import { homedir, hostname } from 'node:os';
import { join, resolve } from 'node:path';
import type { Config } from '@gpuvitals/config';
import { shortNodeName } from '@gpuvitals/protocol';

/** The systemd unit makes this for the agent's account. */
const SYSTEM_STATE = '/var/lib/gpuvitals-agent';

export function nodeName({ agent }: Config): string {
  return shortNodeName(agent.name ?? hostname());
}

/** The folder that `--state` names. Other nodes may use it too. */
export function stateRoot({ agent }: Config): string {
  if (agent.state) return resolve(agent.state);
  const uid = process.getuid?.();
  const isOurs = uid === 0 || statSync(SYSTEM_STATE, { throwIfNoEntry: false })?.uid === uid;
  return isOurs ? SYSTEM_STATE : join(homedir(), '.local/state/gpuvitals-agent');
}

/** This node's own part of the state folder. */
export function stateFolder(config: Config): string {
  return join(stateRoot(config), nodeName(config));
}

export function spoolFolder(config: Config): string {
  return join(stateFolder(config), 'spool');
}
