import { homedir, hostname } from 'node:os';
import { join, resolve } from 'node:path';
import type { Config } from '@gpuvitals/config';
import { shortNodeName } from '@gpuvitals/protocol';

export function nodeName({ agent }: Config): string {
  return shortNodeName(agent.name ?? hostname());
}

/** The folder that `--state` names. Other nodes may use it too. */
export function stateRoot({ agent }: Config): string {
  if (agent.state) return resolve(agent.state);
  return process.getuid?.() === 0
    ? '/var/lib/gpuvitals-agent'
    : join(homedir(), '.local/state/gpuvitals-agent');
}

/** This node's own part of the state folder. */
export function stateFolder(config: Config): string {
  return join(stateRoot(config), nodeName(config));
}

export function spoolFolder(config: Config): string {
  return join(stateFolder(config), 'spool');
}
