import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Retention } from '@gpuvitals/config';
import type { Reading, TelemetryChart } from '@gpuvitals/protocol';
import Sqlite, { type Database } from 'better-sqlite3';
import { SMALL_CACHE, TELEMETRY_FILE } from '../../base/database/files.ts';
import { explainStorageError } from '../../base/database/storage-errors.ts';
import { toBatch } from './batch.ts';
import { openTelemetryFile } from './file.ts';
import { readChart, type TelemetryQuery } from './reader.ts';
import { WriterThread } from './writer-thread.ts';

/** A commit waits for the disk, so readings gather for this long unless there are plenty already. */
const GATHER_MS = 20;
const PLENTY_READINGS = 200;
const UPKEEP_EVERY_MS = 5000;

export interface TelemetryOptions {
  dataFolder: string;
  retentionDays: Retention;
  /** Told how each round of rolling up and pruning ended. One that fails is tried again. */
  onUpkeep?(error?: unknown): void;
  now?(): number;
}

interface Gathering {
  readings: Reading[];
  committed: Promise<void>;
}

/** The history of readings, in a file of its own. */
export class TelemetryStore {
  /** Readings that were handed to `write` and are not committed yet. */
  queuedReadings = 0;
  private readonly reader: Database;
  private readonly thread: WriterThread;
  private readonly timer: NodeJS.Timeout;
  private gathering: Gathering | undefined;
  private lastCommit: Promise<unknown> = Promise.resolve();
  private upkeep: Promise<void> | undefined;
  private isClosed = false;

  /** Throws an `InputError` for a file from a newer release. */
  constructor(private readonly options: TelemetryOptions) {
    const file = join(options.dataFolder, TELEMETRY_FILE);
    openTelemetryFile(file).close();
    this.reader = new Sqlite(file, { readonly: true });
    this.reader.pragma(SMALL_CACHE);
    this.thread = new WriterThread({ file, retention: options.retentionDays });
    this.timer = setInterval(() => this.startUpkeep(), UPKEEP_EVERY_MS).unref();
  }

  /** Resolves once the readings are on disk, and rejects if they are not. A repeat changes nothing. */
  async write(readings: readonly Reading[]): Promise<void> {
    if (this.isClosed) throw new Error('Cannot store telemetry: the server is stopping');
    if (readings.length === 0) return;
    this.gathering ??= this.gather();
    for (const reading of readings) this.gathering.readings.push(reading);
    this.queuedReadings += readings.length;
    await this.gathering.committed;
  }

  /** Ranges of over eight hours come from summaries, which take in a reading within five minutes. */
  query(query: TelemetryQuery): TelemetryChart {
    try {
      return readChart(this.reader, query);
    } catch (error) {
      throw explainStorageError(error, this.reader.name);
    }
  }

  /** For a node that should never have existed. */
  async forget(node: string): Promise<void> {
    await this.lastCommit;
    await this.thread.perform({ type: 'forget', node });
  }

  async rename(from: string, to: string): Promise<void> {
    await this.lastCommit;
    await this.thread.perform({ type: 'rename', from, to });
  }

  /** Brings every tier up to date now, and applies the retention. */
  async settle(): Promise<void> {
    await this.lastCommit;
    await this.keepUp(Number.MAX_SAFE_INTEGER);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.timer);
    await Promise.all([this.lastCommit, this.upkeep]);
    // The writer closes last, since only it can fold the write-ahead log into the file.
    this.reader.close();
    await this.thread.close();
  }

  private nowS(): number {
    return (this.options.now ?? Date.now)() / 1000;
  }

  private gather(): Gathering {
    const readings: Reading[] = [];
    const committed = this.lastCommit.then(async () => {
      if (readings.length < PLENTY_READINGS) await delay(GATHER_MS);
      this.gathering = undefined;
      try {
        await this.thread.perform({ type: 'write', nowS: this.nowS(), batch: toBatch(readings) });
      } finally {
        this.queuedReadings -= readings.length;
      }
    });
    // Those who wrote are told of a failure; the next batch goes ahead regardless.
    this.lastCommit = committed.catch(() => {});
    return { readings, committed };
  }

  private startUpkeep(): void {
    this.upkeep ??= this.keepUp(this.nowS())
      .then(this.options.onUpkeep, this.options.onUpkeep)
      .finally(() => {
        this.upkeep = undefined;
      });
  }

  private async keepUp(rollUpBeforeS: number): Promise<void> {
    const nowS = this.nowS();
    let hasMore = true;
    while (hasMore && !this.isClosed)
      hasMore = await this.thread.perform({ type: 'upkeep', nowS, rollUpBeforeS });
  }
}
