// Data folders with a history of checks. Storing a year through the server would take hours, so a sample goes
// through it, and its rows are then repeated with later times and new ids, in the order in which they would arrive.
import { randomUUID } from 'node:crypto';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { chunksOf } from '@gpuvitals/common';
import { configSchema } from '@gpuvitals/config';
import { SUITES } from '@gpuvitals/probes';
import { DAY_MS } from '@gpuvitals/protocol';
import { openServices } from '@gpuvitals/server';
import { createFleet, DERECHO } from '@gpuvitals/simulator';
import Sqlite, { type Database } from 'better-sqlite3';
import { DATABASE_FILE } from '../../apps/server/src/base/database/files.ts';
import { sumUpDays } from '../../apps/server/src/show/trends/daily-summaries.ts';
import { CHECKS_A_DAY, realSizedCheck } from './real-check.ts';

const CHECK_EVERY_MS = DAY_MS / CHECKS_A_DAY;
/** A large fleet's sample is shorter than a day, and is not judged. */
const LARGE = { nodes: 500, checks: 2 };

interface Sample {
  startMs: number;
  lengthMs: number;
}

const sqlTimeOf = (ms: string): string =>
  `strftime('%Y-%m-%dT%H:%M:%f+00:00', (${ms}) / 1000.0, 'unixepoch')`;
const RANDOM_ID = `lower(format('%s-%s-%s-%s-%s', ${[4, 2, 2, 2, 6].map((bytes) => `hex(randomblob(${bytes}))`)}))`;

async function storeSample(data: string, nodes: number, startMs: number): Promise<Sample> {
  const isLarge = nodes >= LARGE.nodes;
  const checks = isLarge ? LARGE.checks : CHECKS_A_DAY;
  const fleet = createFleet({ scenario: { ...DERECHO, changes: [] }, nodes });
  const services = await openServices(configSchema.parse({ server: { data, logLevel: 'error' } }));
  // A site's first check becomes the dictionary and costs nearly nothing, so it comes before the sample.
  for (let check = isLarge ? 0 : -1; check < checks; check++) {
    for (const some of chunksOf([...fleet.nodes.entries()], 100)) {
      const records = some
        .flatMap(([at, node]) =>
          realSizedCheck(fleet, node, startMs + Math.floor((check + (0.9 * at) / nodes) * CHECK_EVERY_MS)),
        )
        .map((run) => ({ kind: 'run' as const, data: run }));
      await services.ingest.store(records, {
        origin: 'agent',
        receivedAt: new Date(startMs),
        clockCorrectionMs: 0,
      });
    }
  }
  if (isLarge)
    await services.db.write(async (_tx, sqlite) =>
      sqlite.exec("DELETE FROM PendingRun; UPDATE Run SET verdict = 'pass'"),
    );
  await services.judging.catchUp();
  if (!isLarge) await sumUpDays(services);
  await services.lifecycle.close();
  return { startMs, lengthMs: checks * CHECK_EVERY_MS };
}

function repeatSample(db: Database, { startMs, lengthMs }: Sample): void {
  const span = db.prepare<[number], { first: number; last: number }>(
    'SELECT min(seq) AS first, max(seq) AS last FROM Run WHERE timeMs >= ?',
  );
  const { first = 0, last = 0 } = span.get(startMs) ?? {};
  const changed: Record<string, string> = {
    seq: 'seq + @seqs',
    id: RANDOM_ID,
    timeMs: 'timeMs + @shiftMs',
    receivedMs: 'timeMs + @shiftMs + 200',
  };
  const columns = db.prepare<[], string>("SELECT name FROM pragma_table_info('Run')").pluck().all();
  const ofSample = `seq BETWEEN ${first} AND ${last}`;
  const copies = [
    `INSERT INTO Run SELECT ${columns.map((name) => changed[name] ?? name)} FROM Run WHERE ${ofSample} AND timeMs + @shiftMs < ${Date.now() - 2 * CHECK_EVERY_MS}`,
    ...['RawResult', 'Judgement'].map(
      (table) =>
        `INSERT INTO ${table} SELECT seq + @seqs, packed FROM ${table} WHERE ${ofSample} AND seq + @seqs <= (SELECT max(seq) FROM Run)`,
    ),
    `INSERT INTO DailySummary SELECT measure, dayMs + @shiftMs, points FROM DailySummary WHERE dayMs = ${startMs} AND dayMs + @shiftMs < ${Date.now() - DAY_MS}`,
  ].map((sql) => db.prepare(sql));
  for (let copy = 1; startMs + copy * lengthMs < Date.now(); copy++)
    for (const statement of copies)
      statement.run({ seqs: copy * (last - first + 1), shiftMs: copy * lengthMs });
  db.exec(`
    UPDATE LatestRun SET (runSeq, timeMs) = (
      SELECT seq, timeMs FROM Run WHERE node = LatestRun.node AND probe = slot ORDER BY timeMs DESC LIMIT 1);
    UPDATE MeasuredSubject SET timeMs = (SELECT max(timeMs) FROM Run WHERE node = MeasuredSubject.node);
    INSERT OR IGNORE INTO UnsummedDay VALUES (${Math.floor(Date.now() / DAY_MS) * DAY_MS}, 1)`);
}

/** A job before each check; and for each 500 checks a finding that lasted an hour, and an entry in the audit trail. */
function addSiteLife(db: Database): void {
  const checks = "FROM Run WHERE probe = 'memory'";
  const [now, hourAgo] = [sqlTimeOf('timeMs'), sqlTimeOf('timeMs - 3600000')];
  db.exec(`
    INSERT INTO Job (id, name, user, mpsRequested, simulated, startedAt, endedAt, exitCode)
      SELECT seq || '.desched1', 'model-run', 'user' || (seq % 97), 0, 1, ${hourAgo}, ${now}, 0 ${checks} ORDER BY seq;
    INSERT INTO JobNode (jobId, node) SELECT seq || '.desched1', node ${checks} ORDER BY seq;
    INSERT INTO Finding (source, node, gpu, code, verdict, message, action, evidence, simulated, openedAt, updatedAt, closedAt)
      SELECT 'health', node, 0, 'xid.79', 'fail', 'GPU 0 fell off the bus.', 'Drain the node.', '[]', 1, ${hourAgo}, ${now}, ${now}
      ${checks} AND seq / 5 % 500 = 0 ORDER BY seq;
    INSERT INTO AuditEntry (time, actor, action, target, detail) SELECT openedAt, 'admin', 'node.offline', node, '' FROM Finding`);
}

/** A campaign of `quick` on all nodes each week, which takes the first check of that week as its own. */
function addCampaigns(db: Database): void {
  const probes = SUITES.quick ?? [];
  const gpus = JSON.parse(db.prepare<[], string>('SELECT gpus FROM Layout').pluck().get() ?? '[]');
  const result = {
    verdict: 'pass',
    probesVerdict: 'pass',
    tested: probes.map((probe) => ({ probe, time: new Date().toISOString(), verdict: 'pass', gpus })),
    untestedProbes: [],
    untestedGpus: [],
    details: [],
    openFailures: [],
  };
  const time = sqlTimeOf('@timeMs');
  const statements = [
    `INSERT INTO Campaign (id, name, kind, nodes, choice, concurrency, createdAt, createdBy)
       SELECT @id, 'Weekly check', 'suite', group_concat(name), '{"probes":["quick"]}', 82, ${time}, 'admin' FROM Node`,
    `INSERT INTO Recheck (id, createdAt, createdBy, expiresAt, probes, lowPriority, campaign)
       VALUES (@id, ${time}, 'admin', ${time}, @orders, 0, @id)`,
    `INSERT INTO RecheckTarget (recheckId, node, state, detail, result, updatedAt)
       SELECT @id, name, 'done', '', @result, ${time} FROM Node`,
    `UPDATE OR IGNORE Run SET recheck = @id
       WHERE node IN (SELECT name FROM Node) AND timeMs BETWEEN @timeMs AND @timeMs + ${CHECK_EVERY_MS}`,
  ].map((sql) => db.prepare(sql));
  const firstMs = db.prepare<[], number>('SELECT timeMs FROM Run ORDER BY seq').pluck().get() ?? 0;
  const orders = JSON.stringify(probes.map((id) => ({ id, params: {} })));
  for (let timeMs = Date.now() - 3 * DAY_MS; timeMs > firstMs; timeMs -= 7 * DAY_MS) {
    const values = { id: randomUUID(), timeMs, orders, result: JSON.stringify(result) };
    for (const statement of statements) statement.run(values);
  }
}

/** Makes the folder unless it is there, and gives its path. */
export async function siteHistory(parent: string, nodes: number, days: number): Promise<string> {
  const folder = join(parent, `${nodes}-nodes-${days}-days`);
  if (existsSync(folder)) return folder;
  const draft = `${folder}.partial`;
  rmSync(draft, { recursive: true, force: true });
  const sample = await storeSample(draft, nodes, (Math.floor(Date.now() / DAY_MS) - days) * DAY_MS);
  const db = new Sqlite(join(draft, DATABASE_FILE));
  db.unsafeMode().exec(
    'PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -2000000; PRAGMA foreign_keys = OFF; BEGIN',
  );
  repeatSample(db, sample);
  if (nodes < LARGE.nodes) {
    addSiteLife(db);
    addCampaigns(db);
  }
  db.exec('COMMIT; PRAGMA journal_mode = WAL').close();
  renameSync(draft, folder);
  return folder;
}
