import { existsSync, linkSync, rmSync } from 'node:fs';
import { InputError, TELEMETRY_METRIC_NAMES } from '@gpuvitals/protocol';
import Sqlite, { type Database } from 'better-sqlite3';
import { SMALL_CACHE } from '../../base/database/files.ts';
import { explainStorageError } from '../../base/database/storage-errors.ts';
import { ALL_METRICS } from './summary.ts';
import { READINGS, TIERS, type Tier } from './tiers.ts';

/** Raise it with any change to the tables, which a new telemetry metric is, and upgrade older files. */
const TELEMETRY_FORMAT = 1;

function tierTable(tier: Tier): string {
  const columns = tier === READINGS ? TELEMETRY_METRIC_NAMES : ALL_METRICS.columns;
  // INTEGER stores a whole number in 0 to 8 bytes, and still takes a fraction.
  return `CREATE TABLE ${tier.name} (
    block INTEGER, place INTEGER, offsetS INTEGER, ${columns.map((name) => `${name} INTEGER`).join(', ')},
    PRIMARY KEY (block, place, offsetS)) WITHOUT ROWID;`;
}

const SCHEMA = `
  -- A GPU in one slot of one node. Its identity is its UUID, or else the slot.
  CREATE TABLE places (id INTEGER PRIMARY KEY, node TEXT NOT NULL, gpu INTEGER, identity TEXT NOT NULL, uuid TEXT);
  CREATE INDEX placesByNode ON places (node);
  CREATE INDEX placesByUuid ON places (uuid);
  -- Blocks that changed since they were last summed up into the next tier.
  CREATE TABLE changed (tier INTEGER, block INTEGER, place INTEGER, PRIMARY KEY (tier, block, place)) WITHOUT ROWID;
  -- Each tier is complete from this time on.
  CREATE TABLE horizons (tier TEXT PRIMARY KEY, timeS INTEGER NOT NULL) WITHOUT ROWID;
  ${TIERS.map(tierTable).join('\n')}
  PRAGMA user_version = ${TELEMETRY_FORMAT};`;

/** The file's format, 0 for a new one. Refuses a newer release's, and writes nothing. */
export function checkTelemetryFormat(file: string): number {
  if (!existsSync(file)) return 0;
  const database = new Sqlite(file, { readonly: true });
  try {
    const format = database.pragma('user_version', { simple: true }) as number;
    if (format <= TELEMETRY_FORMAT) return format;
    throw new InputError(
      `${file} is from a newer release (format ${format}; this one reads up to ${TELEMETRY_FORMAT}). ` +
        'It was left untouched: upgrade gpuvitals, or restore a backup.',
    );
  } finally {
    database.close();
  }
}

/** The file takes its name only once it has its tables, so an empty one is always a sign of damage. */
function create(file: string): void {
  const draft = `${file}.new-${process.pid}`;
  rmSync(draft, { force: true });
  try {
    new Sqlite(draft).exec(`BEGIN; ${SCHEMA} COMMIT; PRAGMA journal_mode = WAL`).close();
    linkSync(draft, file);
  } catch (error) {
    // Another process may have been first.
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Opens the file for writing, and creates it if need be. */
export function openTelemetryFile(file: string): Database {
  try {
    if (!existsSync(file)) create(file);
    const hasNoTables = checkTelemetryFormat(file) === 0;
    const database = new Sqlite(file);
    database.pragma('journal_mode = WAL');
    database.pragma(SMALL_CACHE);
    // An agent forgets what we acknowledge, so a commit must survive a power cut too.
    database.pragma('synchronous = FULL');
    database.pragma(`journal_size_limit = ${32 * 1024 * 1024}`);
    // Release 0.1.0 made the file first and its tables afterwards.
    if (hasNoTables) database.transaction(() => database.exec(SCHEMA))();
    return database;
  } catch (error) {
    throw explainStorageError(error, file);
  }
}
