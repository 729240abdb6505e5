import { statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { FindingKind, Problem, ServerStatus } from '@gpuvitals/protocol';
import { DATABASE_FILE } from '../database/database.ts';
import { warningOf } from '../findings/problem.ts';
import { TELEMETRY_FILE } from '../telemetry/file.ts';

export const DISK_LOW: FindingKind = {
  code: 'server.disk-low',
  title: "The server's disk is nearly full",
  meaning:
    'The data folder has less room than `selfWatch.leastFreeMiB`. Once it is full, agents keep their results until there is room again.',
  action: 'Make room on that disk, or shorten `telemetry.retentionDays`.',
};

function databaseBytes(file: string): number {
  const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  return sizeOf(file) + sizeOf(`${file}-wal`);
}

export function readDisk(folder: string): ServerStatus['disk'] {
  const { bavail, blocks, bsize } = statfsSync(folder);
  return {
    freeBytes: bavail * bsize,
    totalBytes: blocks * bsize,
    databaseBytes: databaseBytes(join(folder, DATABASE_FILE)),
    telemetryBytes: databaseBytes(join(folder, TELEMETRY_FILE)),
  };
}

export function diskProblems({ freeBytes }: ServerStatus['disk'], leastFreeMiB: number): Problem[] {
  if (freeBytes >= leastFreeMiB * 2 ** 20) return [];
  // The figure is left out, so that the finding needs no write for each change of it.
  const message = `The server's data folder has less than ${leastFreeMiB} MiB free.`;
  return [warningOf(DISK_LOW, message)];
}
