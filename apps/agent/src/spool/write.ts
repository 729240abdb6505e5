import { randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, messageOf, type Run } from '@gpuvitals/protocol';
import { writeDurably } from '../durable-file.ts';
import { assertPrivate } from './folder.ts';

/** Leaves runs for this node's agent, a file each. They wait there while it is stopped. */
export async function writeToSpool(folder: string, runs: readonly Run[]): Promise<void> {
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await assertPrivate(folder);
    // The folder keeps others out. The agent must read what a hook writes as root.
    for (const run of runs) {
      await writeDurably(join(folder, `${Date.now()}-${randomUUID()}.json`), JSON.stringify(run), 0o644);
    }
  } catch (error) {
    throw new InputError(`Cannot leave the runs in the spool: ${messageOf(error)}`);
  }
}
