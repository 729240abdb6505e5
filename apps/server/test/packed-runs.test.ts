import {
  existsSync,
  readdirSync,
  readFileSync,
  statfsSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { DAY_MS, isoTime } from '@gpuvitals/protocol';
import { createFleet, DERECHO } from '@gpuvitals/simulator';
import Sqlite from 'better-sqlite3';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { realSizedCheck } from '../../../bench/scale/real-check.ts';
import { startProgram, waitFor } from '../../../test/support/program.ts';
import { runRecord } from '../../../test/support/records.ts';
import { scratchFolder } from '../../../test/support/scratch.ts';
import { startTestServer } from '../../../test/support/server.ts';
import { bandwidthHistory, bandwidthRun } from '../../../test/support/speed-history.ts';
import { openDatabase } from '../src/base/database/database.ts';
import { sumUpDays } from '../src/show/trends/daily-summaries.ts';
import { readRuns } from '../src/store/runs/read.ts';
import { removeOldRawResults } from '../src/store/runs/retention.ts';
import { saveRuns } from '../src/store/runs/save.ts';

const asSent = (value: unknown) => JSON.parse(JSON.stringify(value));

async function open(folder = scratchFolder()) {
  const db = await openDatabase(folder);
  onTestFinished(db.close);
  return db;
}

describe('a stored run', () => {
  it('reads back as it was sent', async () => {
    const db = await open();
    const fleet = createFleet({ scenario: DERECHO, nodes: 1, startedAtMs: 0 });
    const real = [0, 1].flatMap((day) => realSizedCheck(fleet, 'deg0001', day * DAY_MS));
    const odd = fc.sample(
      fc.record({
        result: fc.jsonValue(),
        reason: fc.string(),
        laterField: fc.jsonValue(),
        value: fc.double({ noNaN: true, noDefaultInfinity: true }),
      }),
      { seed: 3, numRuns: 100 },
    );
    const runs = asSent([
      ...real,
      runRecord('n1', {
        simulated: false,
        result: 'long'.repeat(20_000),
        variant: 'job',
        notApplicable: true,
      }).data,
      ...odd.map(({ value, ...fields }) => {
        const measurements = [{ gpu: null, metric: 'm', unit: '', labels: { b: '1', a: '' }, value }];
        return runRecord('n1', { ...fields, simulated: false, measurements }).data;
      }),
    ]);
    await db.write(async (_tx, sqlite) =>
      saveRuns(sqlite, runs, { origin: 'agent', receivedAt: new Date(0), clockCorrectionMs: 60_000 }),
    );
    const added = { origin: 'agent', verdict: 'unrated', pending: true, receivedAt: isoTime(0) };
    expect(asSent(readRuns(db.sqlite, { where: 'true ORDER BY seq' }))).toEqual(
      runs.map((run) => ({ ...run, ...added, nodeTime: isoTime(Date.parse(run.time) - 60_000) })),
    );
    expect(db.sqlite.prepare('SELECT value FROM Measurement ORDER BY id').pluck().all()).toEqual(
      runs.flatMap(({ measurements }) => measurements.map(({ value }) => value)),
    );
  });

  it('loses its raw result to the retention only where nothing rests on it', async () => {
    const server = await startTestServer({ history: { rawResultDays: 30 } });
    const { db, ingest, judging } = server.services;
    const problems = [
      { gpu: 0, code: 'mps.serialized', verdict: 'fail', message: 'Serialized.', action: 'Look.' },
    ];
    const special = {
      7: { recheck: 'pinned' },
      8: { recheck: 'signed' },
      9: { recheck: 'other' },
      11: { problems },
    };
    const records = Array.from({ length: 15 }, (_, day) =>
      bandwidthRun('n1', {
        id: `day-${day}`,
        time: isoTime(Date.now() - (60 - day) * DAY_MS),
        result: { day },
        ...special[day],
      }),
    );
    await db.write(async (tx) => {
      const made = { createdAt: new Date(), createdBy: 'ada' };
      for (const id of ['pinned', 'signed', 'other'])
        await tx.recheck.create({
          data: { id, campaign: id, expiresAt: new Date(), probes: [], lowPriority: false, ...made },
        });
      await tx.baseline.create({ data: { campaign: 'pinned', pinnedAt: new Date(), pinnedBy: 'ada' } });
      await tx.campaign.create({
        data: {
          id: 'signed',
          name: '',
          kind: 'suite',
          nodes: 'n1',
          choice: {},
          concurrency: 1,
          signedAt: new Date(),
          ...made,
        },
      });
    });
    await ingest.store(records, {
      origin: 'agent',
      receivedAt: new Date(Date.now() - 40 * DAY_MS),
      clockCorrectionMs: 0,
    });
    await judging.catchUp();
    await server.store([
      bandwidthRun('n1', { id: 'late', time: isoTime(Date.now() - 53.5 * DAY_MS), result: {} }),
    ]);
    const all = async () => (await server.get('/nodes/n1/runs')).runs.reverse();
    const before = await all();

    await removeOldRawResults({ ...server.services, config: { ...server.config, history: {} } });
    expect(await all()).toEqual(before);
    await removeOldRawResults(server.services);
    // Day 12 closed the finding of day 11, and day 14 is the newest.
    const gone = ['day-5', 'day-6', 'day-9', 'day-10', 'day-13'];
    expect(await all()).toEqual(
      before.map((run) =>
        gone.includes(run.id) ? { ...run, result: undefined, isRawResultRemoved: true } : run,
      ),
    );
  });

  it('counts in trends alike before and after its day is summed up, however late it comes', async () => {
    const server = await startTestServer();
    await server.store(
      bandwidthHistory({
        days: 5,
        speed: ({ gpu, day }) => 1 + (gpu + day) / 1000,
        setup: (day) => ({ driver: day === 2 ? '2' : '1' }),
      }),
    );
    const { model } = (await server.get('/trends/choices')).measures[0];
    const nowMs = Date.now();
    const trends = () =>
      Promise.all(
        [2, 7, 90, 1000].map((days) =>
          server.get(
            `/trends?${new URLSearchParams({ metric: 'bandwidth.h2d', model, from: isoTime(nowMs - days * DAY_MS), to: isoTime(nowMs) })}`,
          ),
        ),
      );
    const fromRuns = await trends();
    expect(fromRuns[2].points.map(({ gpus }) => gpus)).toEqual([32, 32, 32, 32, 32]);
    expect(fromRuns[2].changes).toMatchObject([{ nodes: 8 }, { nodes: 8 }]);
    await sumUpDays(server.services);
    expect(await server.services.db.read.dailySummary.count()).toBeGreaterThanOrEqual(4);
    expect(await trends()).toEqual(fromRuns);

    await server.store([bandwidthRun('late', { time: isoTime(fromRuns[2].points[1].timeMs) })]);
    const withLate = await trends();
    expect(withLate[2].points[1].gpus).toBe(36);
    await sumUpDays(server.services);
    expect(await trends()).toEqual(withLate);
  });
});

describe('the upgrade from release 0.1.0', () => {
  function oldFolder(fixture: string, sql = '') {
    const file = join(scratchFolder(), 'gpuvitals.db');
    writeFileSync(file, gunzipSync(readFileSync(`test/fixtures/${fixture}/gpuvitals.db.gz`)));
    new Sqlite(file).exec(`PRAGMA journal_mode = WAL; ${sql}`).close();
    return { folder: join(file, '..'), file };
  }

  /** As that release read them. */
  function oldRuns(old) {
    const ofRun = old.prepare(
      'SELECT gpu, uuid, model, metric, value, unit, labels FROM Measurement WHERE runSeq = ? ORDER BY id',
    );
    return old
      .prepare('SELECT * FROM Run ORDER BY seq')
      .all()
      .map(({ seq, detail, simulated, ...row }) => ({
        ...JSON.parse(detail),
        ...row,
        ...Object.fromEntries(
          ['time', 'nodeTime', 'receivedAt'].map((name) => [name, isoTime(Date.parse(row[name]))]),
        ),
        simulated: simulated === 1,
        measurements: ofRun.all(seq).map(({ uuid, model, labels, ...each }) => ({
          ...each,
          uuid: uuid ?? undefined,
          model: model ?? undefined,
          labels: JSON.parse(labels),
        })),
      }));
  }

  it.each(['releases/0.1.0', 'real-gpu'])(
    'keeps every run, measurement, finding and note of %s',
    async (fixture) => {
      const { folder, file } = oldFolder(
        fixture,
        `INSERT INTO FindingNote (finding, by, time, text) VALUES (1, 'ada', '2026-01-01T00:00:00.000+00:00', 'Reseated');
       INSERT INTO ImportedFile VALUES ('digest', 'old.csv', '2026-01-01T00:00:00.000+00:00')`,
      );
      const old = new Sqlite(file);
      const tables = ['Finding', 'FindingNote', 'LatestRun', 'Recheck', 'Token', 'AuditEntry', 'FaultEvent'];
      const rowsOf = (db) => tables.map((table) => db.prepare(`SELECT * FROM ${table}`).all());
      const [runs, rows] = [oldRuns(old), rowsOf(old)];
      await expect(openDatabase(folder)).rejects.toThrow('an older gpuvitals has it open');
      old.close();

      const { sqlite, read } = await open(folder);
      expect(runs.length).toBeGreaterThan(0);
      expect(readRuns(sqlite, { where: 'true ORDER BY seq' })).toEqual(runs);
      expect(rowsOf(sqlite)).toMatchObject(rows);
      expect(await read.import.findMany()).toMatchObject([{ name: 'old.csv', digest: 'digest' }]);
      expect(sqlite.pragma('foreign_key_check')).toEqual([]);
    },
  );

  it('changes nothing without room', async () => {
    const { folder, file } = oldFolder('releases/0.1.0');
    const [{ size }, { bavail, bsize }] = [statSync(file), statfsSync(folder)];
    // A sparse tail makes the file as large as the free space, at no cost.
    truncateSync(file, bavail * bsize);
    await expect(openDatabase(folder)).rejects.toThrow(/needs \d+ MB of free space.*Nothing was changed/);
    truncateSync(file, size);
    expect(readdirSync(folder)).toEqual(['gpuvitals.db', 'prepare.lock']);
    await open(folder);
  });

  it('starts again after a kill', async () => {
    const { folder, file } = oldFolder(
      'real-gpu',
      `WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 40)
       INSERT INTO Run SELECT NULL, id || n, node, probe, time, nodeTime, receivedAt, outcome, verdict, NULL, simulated, origin, detail FROM Run, copies`,
    );
    const command = startProgram('gpuvitals', ['token', 'list', '--data', folder]);
    const copy = `${file}.before-${readdirSync('prisma/migrations')[1]}`;
    await waitFor('the upgrade to begin', () => existsSync(copy));
    await command.stop('SIGKILL');
    expect(await (await open(folder)).read.run.count()).toBe(41 * 50);
  });
});
