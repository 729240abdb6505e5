import { setTimeout as sleep } from 'node:timers/promises';
import { judgeRun, type ResultRating, speedTraitsOf } from '@gpuvitals/analysis';
import { chunksOf, createQueue, groupBy, lastOf } from '@gpuvitals/common';
import { messageOf, type RunJudgement } from '@gpuvitals/protocol';
import { coalesce } from '../../base/core/coalesce.ts';
import type { Needs } from '../../base/core/core.ts';
import type { Findings } from '../../store/findings/store.ts';
import type { Nodes } from '../../store/nodes/store.ts';
import type { PresentRuns } from '../../store/runs/present.ts';
import type { StoredJudgement } from '../../store/runs/read.ts';
import { type MeasurementRow, measurementOf } from '../../store/runs/rows.ts';
import { ownLabelsColumn, saveVerdicts, type VerdictRow } from '../../store/runs/save.ts';
import type { Speed } from '../speed/speed.ts';
import { judgePairs } from './pairs.ts';
import { type PendingRun, readPendingRuns } from './pending.ts';
import { stateRunFindings } from './run-findings.ts';

/** Gives each stored run its verdict, once. */
export interface Judging {
  /** Resolves once every run stored so far is judged: its verdict is final, and its findings are open. */
  catchUp(): Promise<void>;
  /**
   * The same where few runs wait, so that whoever has just sent a result reads its verdict. It never waits long.
   * A large fleet always has runs waiting, so there a reader of one `node` waits only if some are that node's.
   */
  catchUpBriefly(node?: string): Promise<void>;
  /** Resolves once the runs that are being judged at this moment have their verdicts. */
  endOfBatch(): Promise<void>;
  /** Does the reviews of the fleet that are due. After each it rests `restFactor` times as long, and new runs are judged. */
  review(restFactor?: number): Promise<void>;
  /** Judges the speed of every node anew, as after a change of baseline. Findings follow; runs keep their verdicts. */
  startOver(): Promise<void>;
}

const LARGE_FLEET = 500;
/** A batch may cost a small fleet a review, so large ones save time. In a large fleet they only cost memory. */
const RUNS_PER_BATCH = { smallFleet: 1000, largeFleet: 100 };
const VERDICTS_PER_WRITE = 200;
const BUSY_WRITES = 4;
const BRIEFLY = { runs: 500, waitMs: 1000 };
const COMPARING = 'Comparing results';

interface Ratings {
  byId: Map<number, ResultRating>;
  /** By run, why some of its results could not be compared. */
  failures: Map<number, string>;
}

function verdictRow({ seq, run, rows }: PendingRun, { byId, failures }: Ratings): VerdictRow {
  const ratings = rows.map(({ id }) => byId.get(id));
  const judged: RunJudgement = judgeRun(run, ratings);
  const failure = failures.get(seq);
  if (failure) judged.reasons = [...(judged.reasons ?? []), failure];
  const { verdict, ...why } = judged;
  const stored: StoredJudgement = why;
  if (ratings.some(Boolean))
    stored.compared = ratings.map((rating) => (rating ? [rating.expected, rating.against] : null));
  const judgement = Object.keys(stored).length > 0 ? JSON.stringify(stored) : null;
  return [seq, failure && verdict === 'pass' ? 'unrated' : verdict, judgement];
}

export function createJudging(
  services: Needs<{ nodes: Nodes; findings: Findings; presentRuns: PresentRuns; speed: Speed }>,
): Judging {
  const { db, events, lifecycle, presentRuns, speed } = services;
  const isLarge = (): boolean => services.nodes.count() > LARGE_FLEET;
  const queue = createQueue();
  const countPending = db.sqlite
    .prepare<[number], number>('SELECT count(*) FROM (SELECT 1 FROM PendingRun LIMIT ?)')
    .pluck();
  const isPendingOn = db.sqlite.prepare<[string]>(
    'SELECT 1 FROM PendingRun CROSS JOIN Run USING (seq) WHERE +node = ?',
  );
  const lastPending = db.sqlite.prepare<[], number>('SELECT coalesce(max(seq), 0) FROM PendingRun').pluck();
  lifecycle.onClose(() => queue.add(async () => undefined));

  async function rateSpeed(rows: readonly MeasurementRow[]): Promise<Ratings> {
    const ratings: Ratings = { byId: new Map(), failures: new Map() };
    const read = speed.newReader();
    const subjects = rows.flatMap((row) => {
      const measurement = measurementOf(row);
      return speedTraitsOf(measurement)
        ? { row, metric: row.metric, labels: ownLabelsColumn(measurement.labels) }
        : [];
    });
    for (const alike of groupBy(subjects, ({ metric, labels }) => metric + labels).values()) {
      const { metric, labels } = lastOf(alike);
      const fresh = alike.map(({ row }) => row);
      await events.attempt(COMPARING, async () => {
        try {
          for (const [id, rating] of await speed.judge({ metric, labels }, fresh, read))
            ratings.byId.set(id, rating);
        } catch (error) {
          for (const { runSeq } of fresh)
            ratings.failures.set(runSeq, `${metric} could not be compared: ${messageOf(error)}`);
          throw error;
        }
      });
    }
    return ratings;
  }

  /** The verdicts are written last, so a crash repeats the work and skips none. Gives the last `seq` that it judged. */
  async function judgeBatch(): Promise<number> {
    const pending = await readPendingRuns(db.sqlite, RUNS_PER_BATCH[isLarge() ? 'largeFleet' : 'smallFleet']);
    if (pending.length === 0) return Infinity;
    await stateRunFindings(
      services,
      pending.map(({ run }) => run),
    );
    const ratings = await rateSpeed(pending.flatMap(({ rows }) => rows));
    for (const [id, rating] of await judgePairs(services, pending)) ratings.byId.set(id, rating);
    for (const some of chunksOf(pending, VERDICTS_PER_WRITE)) {
      const verdicts = some.map((each) => verdictRow(each, ratings));
      await db.write(async (_tx, sqlite) => saveVerdicts(sqlite, verdicts));
    }

    const nodes = [...new Set(pending.map(({ run }) => run.node))];
    presentRuns.refresh(nodes);
    for (const node of nodes) events.emit('changed', { topic: `node:${node}` });
    events.emit('changed', { topic: 'runs' });
    events.emit('runsJudged', undefined);
    return lastOf(pending).seq;
  }

  const catchUp = coalesce(async () => {
    if (lifecycle.stopping.aborted) return;
    const lastSeq = lastPending.get() ?? 0;
    let judgedSeq = 0;
    while (judgedSeq < lastSeq && !lifecycle.stopping.aborted) judgedSeq = await queue.add(judgeBatch);
  });

  async function review(restFactor = 0): Promise<void> {
    const { stopping: signal } = lifecycle;
    while (!signal.aborted) {
      const startedMs = performance.now();
      if (!(await queue.add(speed.reviewNext))) return;
      events.emit('runsJudged', undefined);
      await sleep(restFactor * (performance.now() - startedMs), undefined, { signal }).catch(() => undefined);
      // A write gets one turn of the event loop, and a review makes turns long. A returning fleet goes first.
      while (db.waitingWrites() > BUSY_WRITES) await sleep(50);
    }
  }

  // The settings may have changed while the server was down.
  speed.startOver();
  return {
    catchUp,
    endOfBatch: () => queue.add(async () => undefined),
    review,
    async catchUpBriefly(node): Promise<void> {
      const waiting = countPending.get(BRIEFLY.runs) ?? 0;
      if (waiting === 0 || waiting === BRIEFLY.runs) return;
      if (node !== undefined && isLarge() && !isPendingOn.get(node)) return;
      // Its failure is the stage's to report.
      await Promise.race([
        catchUp().catch(() => undefined),
        sleep(BRIEFLY.waitMs, undefined, { ref: false }),
      ]);
    },
    async startOver(): Promise<void> {
      await queue.add(async () => speed.startOver());
      await review();
    },
  };
}
