import { join } from 'node:path';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { createQueue } from '@gpuvitals/common';
import { InputError, MINUTE_MS } from '@gpuvitals/protocol';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import Sqlite from 'better-sqlite3';
import { type Prisma, PrismaClient } from '../../generated/client.ts';
import { prepareDataFolder } from './data-folder.ts';
import { DATABASE_FILE, SMALL_CACHE } from './files.ts';
import { prepared } from './prepared.ts';
import { explainStorageError } from './storage-errors.ts';

export type Transaction = Prisma.TransactionClient;

/** `sqlite` is the same transaction without Prisma. Make its statements with `prepared`. */
type Write<T> = (tx: Transaction, sqlite: Sqlite.Database) => Promise<T>;

export interface Database {
  /** A read-only connection, which sees only what is committed. */
  read: Transaction;
  /** The same without Prisma, for work that makes many small queries. */
  sqlite: Sqlite.Database;
  /** The one way to write: a transaction, after those asked for earlier. `work` must not call `write`. */
  write<T>(work: Write<T>): Promise<T>;
  waitingWrites(): number;
  /** Whether another process has committed since the last call. */
  changedElsewhere(): Promise<boolean>;
  close(): Promise<void>;
}

const LOCK_WAIT_MS = 10_000;
const WRITE_LOCK_WAIT_MS = MINUTE_MS;
const TRANSACTION_LIMIT_MS = 30 * MINUTE_MS;
const LOCK_RETRY_MS = 5;

/** Keeps hold of the connection that Prisma opens through it. */
class Adapter extends PrismaBetterSqlite3 {
  sqlite!: Sqlite.Database;

  override async connect(): ReturnType<PrismaBetterSqlite3['connect']> {
    const connection = await super.connect();
    this.sqlite = (connection as unknown as { client: Sqlite.Database }).client;
    this.sqlite.pragma(SMALL_CACHE);
    return connection;
  }
}

interface Writer {
  prisma: PrismaClient;
  sqlite: Sqlite.Database;
}

async function connectWriter(file: string): Promise<Writer> {
  const adapter = new Adapter({ url: `file:${file}`, timeout: LOCK_WAIT_MS });
  const prisma = new PrismaClient({ adapter });
  await prisma.$connect();
  // An acknowledged result must outlive a power cut, since the agent forgets it.
  adapter.sqlite.pragma('synchronous = FULL');
  return { prisma, sqlite: adapter.sqlite };
}

/**
 * Takes the write lock before any read, after which SQLite would not wait for it. SQLite's own waiting would stop
 * the event loop for as long as an import holds the lock.
 */
async function takeWriteLock(sqlite: Sqlite.Database): Promise<void> {
  const deadlineMs = Date.now() + WRITE_LOCK_WAIT_MS;
  const statement = prepared(sqlite, 'DELETE FROM _prisma_migrations WHERE 0');
  sqlite.exec('PRAGMA busy_timeout = 0');
  try {
    for (;;) {
      try {
        statement.run();
        return;
      } catch (error) {
        const isBusy = error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY');
        if (!isBusy || Date.now() > deadlineMs) throw error;
        await sleep(LOCK_RETRY_MS);
      }
    }
  } finally {
    sqlite.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}`);
  }
}

/**
 * The adapter has one connection a client, so a write beside an open transaction joins it and is lost with
 * its rollback; and a failed COMMIT leaves that transaction open for good (prisma/orm#29933). Hence the
 * queue, the separate reader, and a new writer after a failure.
 */
export async function openDatabase(folder: string): Promise<Database> {
  await prepareDataFolder(folder);
  const file = join(folder, DATABASE_FILE);

  const reader = new PrismaClient({
    adapter: new Adapter({ url: `file:${file}`, readonly: true, timeout: LOCK_WAIT_MS }),
  });
  const sqlite = new Sqlite(file, { readonly: true, timeout: LOCK_WAIT_MS });
  sqlite.pragma(SMALL_CACHE);
  const queue = createQueue();
  let writer: Writer | undefined;
  let seenVersion: bigint | undefined;

  async function currentWriter(): Promise<Writer> {
    writer ??= await connectWriter(file);
    return writer;
  }

  async function transact<T>(work: Write<T>): Promise<T> {
    // The adapter never waits for the event loop, so a queue of writes would keep every socket waiting.
    await nextTurn();
    try {
      const { prisma, sqlite: connection } = await currentWriter();
      return await prisma.$transaction(
        async (tx) => {
          await takeWriteLock(connection);
          return work(tx, connection);
        },
        { timeout: TRANSACTION_LIMIT_MS, maxWait: TRANSACTION_LIMIT_MS },
      );
    } catch (error) {
      if (!(error instanceof InputError)) {
        await writer?.prisma.$disconnect();
        writer = undefined;
        // Each connection counts versions by itself.
        seenVersion = undefined;
      }
      throw explainStorageError(error, file);
    }
  }

  async function changedElsewhere(): Promise<boolean> {
    const [row] = await (await currentWriter()).prisma.$queryRaw<
      { data_version: bigint }[]
    >`PRAGMA data_version`;
    const changed = row?.data_version !== seenVersion;
    seenVersion = row?.data_version;
    return changed;
  }

  await changedElsewhere();
  return {
    read: reader,
    sqlite,
    write: (work) => queue.add(() => transact(work)),
    waitingWrites: queue.length,
    changedElsewhere: () => queue.add(changedElsewhere),
    close: () =>
      queue.add(async () => {
        sqlite.close();
        await reader.$disconnect();
        await writer?.prisma.$disconnect();
      }),
  };
}

/** For a Json column: Prisma's input type does not take interfaces with optional fields. */
export function asJson(value: object): Prisma.InputJsonValue {
  return value as Prisma.InputJsonValue;
}
