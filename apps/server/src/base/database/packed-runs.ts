// How a run lies in the tables of prisma/schema/runs.prisma. Storing and the migration both write through here.

import { createHash } from 'node:crypto';
import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Labels, Run } from '@gpuvitals/protocol';
import type { Database } from 'better-sqlite3';
import { prepared } from './prepared.ts';

/** Deflate looks back 32 KiB at most. */
const DICTIONARY_BYTES = 28 * 1024;

/** Stored judgements refer to these bytes by their distance from the end, so add words only at the start. */
export const JUDGEMENT_DICTIONARY = Buffer.from('"reference"],"fleet"],null,{"compared":[[1,"past"],[2');

function deflate(text: string | Buffer, dictionary?: Buffer): Buffer {
  return deflateRawSync(text, { dictionary, level: 9, strategy: constants.Z_FILTERED, chunkSize: 2048 });
}

export function inflate(packed: Buffer, dictionary?: Buffer): Buffer {
  return inflateRawSync(packed, { dictionary, chunkSize: 4096 });
}

/** A raw result repeats its layout's first one, and holds the digits of its own measurements. */
export function rawDictionary(layoutDictionary: Buffer, measured: string): Buffer {
  return Buffer.concat([layoutDictionary, Buffer.from(measured)]);
}

/** Labels as a layout's entries hold them. */
export function labelsColumn(labels: Labels): string {
  return JSON.stringify(labels, Object.keys(labels).sort());
}

/** What the server knows of a run besides what the node sent. */
export interface RunArrival {
  /** Left out, the next one. */
  seq?: number;
  verdict: string;
  origin: string;
  importId?: number;
  receivedMs: number;
  clockCorrectionMs: number;
}

export interface InsertedRun {
  seq: number;
  layout: number;
}

const FIND_LAYOUT = 'SELECT id, dictionary FROM Layout WHERE digest = ?';
const INSERT_LAYOUT = `
  INSERT INTO Layout (digest, node, probe, variant, gpus, setup, dictionary) VALUES (?, ?, ?, ?, ?, ?, ?)`;
const INSERT_ENTRY = `
  INSERT INTO LayoutEntry (layout, position, node, simulated, gpu, uuid, model, metric, labels, unit)
  VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
const INSERT_RUN = `
  INSERT INTO Run (seq, id, node, probe, layout, timeMs, clockCorrectionMs, receivedMs, outcome, verdict, recheck,
    simulated, origin, importId, durationMs, contention, job, hook, reason, measured, rest)
  VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
const INSERT_RAW = 'INSERT INTO RawResult (seq, packed) VALUES (?, ?)';
const INSERT_JUDGEMENT =
  'INSERT OR REPLACE INTO Judgement (seq, packed) SELECT seq, ? FROM Run WHERE seq = ?';

function layoutOf(db: Database, run: Run, raw: string | undefined): { id: number; dictionary?: Buffer } {
  const { node, probe, variant, simulated = false } = run;
  const shared = [node, probe, variant, JSON.stringify(run.gpus), JSON.stringify(run.setup)];
  const entries = run.measurements.map(({ gpu, uuid, model, metric, labels, unit }) => {
    return [gpu, uuid, model, metric, labelsColumn(labels), unit];
  });
  const rawParts = [run.conditions !== undefined, run.result !== undefined];
  const digest = createHash('sha256')
    .update(JSON.stringify([shared, simulated, rawParts, entries]))
    .digest('base64url');
  const held = prepared<{ id: number; dictionary: Buffer | null }>(db, FIND_LAYOUT).get(digest);
  if (held) return { id: held.id, dictionary: held.dictionary ? inflate(held.dictionary) : undefined };

  const dictionary = raw === undefined ? undefined : Buffer.from(raw).subarray(0, DICTIONARY_BYTES);
  const inserted = prepared(db, INSERT_LAYOUT).run(digest, ...shared, dictionary && deflate(dictionary));
  const id = Number(inserted.lastInsertRowid);
  for (const [position, entry] of entries.entries())
    prepared(db, INSERT_ENTRY).run(id, position, node, Number(simulated), ...entry);
  return { id, dictionary };
}

export function insertRun(db: Database, run: Run, arrival: RunArrival): InsertedRun {
  const { id, node, probe, time, outcome, recheck, simulated = false, durationMs, ...unplaced } = run;
  const { contention, job, hook, reason, measurements, conditions, result, ...others } = unplaced;
  const { variant: _variant, gpus: _gpus, setup: _setup, problems, ...unknown } = others;
  const rest = JSON.stringify({ ...unknown, ...(problems.length > 0 && { problems }) });
  const raw =
    conditions === undefined && result === undefined ? undefined : JSON.stringify({ conditions, result });
  const measured = JSON.stringify(measurements.map(({ value }) => value));
  const layout = layoutOf(db, run, raw);

  const { lastInsertRowid } = prepared(db, INSERT_RUN).run(
    [
      arrival.seq,
      id,
      node,
      probe,
      layout.id,
      Date.parse(time),
      arrival.clockCorrectionMs,
      arrival.receivedMs,
    ],
    [outcome, arrival.verdict, recheck, Number(simulated), arrival.origin, arrival.importId],
    [durationMs, contention, job, hook, reason, measured, rest === '{}' ? null : rest],
  );
  const seq = Number(lastInsertRowid);
  if (raw !== undefined && layout.dictionary)
    prepared(db, INSERT_RAW).run(seq, deflate(raw, rawDictionary(layout.dictionary, measured)));
  return { seq, layout: layout.id };
}

/** `judgement` is the JSON of a StoredJudgement. A run that is gone, as after an undone import, gets none. */
export function insertJudgement(db: Database, seq: number, judgement: string): void {
  prepared(db, INSERT_JUDGEMENT).run(deflate(judgement, JUDGEMENT_DICTIONARY), seq);
}
