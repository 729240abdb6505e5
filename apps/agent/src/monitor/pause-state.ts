import { existsSync, readFileSync, statSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { writeDurably } from '../durable-file.ts';
import { bootId } from './host.ts';

// Named for the host and not the node, so that `pause` needs no --name in a folder that nodes share.
const markOf = (stateRoot: string, mark: 'paused' | 'resumed'): string =>
  join(stateRoot, `${mark}-${hostname()}`);

/** A pause outlives the agent, and ends with the boot: a reboot is often the last step of the work. */
export function isPaused(stateRoot: string): boolean {
  const mark = markOf(stateRoot, 'paused');
  try {
    return existsSync(mark) && readFileSync(mark, 'utf8') === bootId();
  } catch {
    return false; // Resumed between the two calls.
  }
}

export async function markPaused(stateRoot: string): Promise<void> {
  await mkdir(stateRoot, { recursive: true, mode: 0o711 });
  await writeDurably(markOf(stateRoot, 'paused'), bootId(), 0o644);
}

export async function markResumed(stateRoot: string): Promise<void> {
  await writeDurably(markOf(stateRoot, 'resumed'), '', 0o644);
  await rm(markOf(stateRoot, 'paused'));
}

export function sinceResumeS(stateRoot: string, nowMs: number): number | undefined {
  const mark = statSync(markOf(stateRoot, 'resumed'), { throwIfNoEntry: false });
  return mark && Math.max(0, Math.round(nowMs - mark.mtimeMs) / 1000);
}
