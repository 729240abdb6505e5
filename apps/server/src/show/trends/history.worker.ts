import { parentPort, workerData } from 'node:worker_threads';
import Database from 'better-sqlite3';
import { SMALL_CACHE } from '../../base/database/files.ts';
import { readChoices } from './choices.ts';
import { compareSides } from './compare.ts';
import { readHeatMap } from './heat-map.ts';
import { sumDay } from './sum-day.ts';
import { readTrend } from './trend.ts';

const TASKS = { readChoices, readTrend, readHeatMap, compareSides, sumDay };
export type HistoryTasks = typeof TASKS;

const db = new Database(workerData, { readonly: true });
db.pragma(SMALL_CACHE);

// A task that throws ends the thread, and the error reaches whoever asked.
parentPort?.on('message', ({ name, query }: { name: keyof HistoryTasks; query: never }) => {
  // One transaction, so that all its statements see the same runs.
  parentPort?.postMessage(db.transaction(() => TASKS[name](db, query))());
});
