import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { type SweepCell, sweepCellSchema } from '@gpuvitals/probes';
import { DAY_MS } from '@gpuvitals/protocol';
import { writeDurably } from '../../durable-file.ts';

const KEPT_FOR_MS = 14 * DAY_MS;

/** The cells of unfinished sweeps. A cell's `key` is all that its run time depends on. */
export interface KeptCells {
  find(key: unknown): Promise<SweepCell | undefined>;
  keep(key: unknown, cell: SweepCell): Promise<void>;
  forget(key: unknown): Promise<void>;
}

export async function openKeptCells(folder: string): Promise<KeptCells> {
  await mkdir(folder, { recursive: true });
  for (const file of (await readdir(folder)).map((name) => join(folder, name))) {
    if (Date.now() - (await stat(file)).mtimeMs > KEPT_FOR_MS) await rm(file, { force: true });
  }
  const fileOf = (key: unknown): string =>
    join(folder, `${createHash('sha256').update(JSON.stringify(key)).digest('hex')}.json`);
  return {
    // A cell that is missing or damaged is measured again.
    find: (key) =>
      readFile(fileOf(key), 'utf8')
        .then((text) => sweepCellSchema.parse(JSON.parse(text)))
        .catch(() => undefined),
    keep: (key, cell) => writeDurably(fileOf(key), JSON.stringify(cell)),
    forget: (key) => rm(fileOf(key), { force: true }),
  };
}
