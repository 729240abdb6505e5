import { type Finding, type ProbedGpu, type Run, slotOf, type Verdict } from '@gpuvitals/protocol';
import { recordsOfKind } from '../ingest/ingest.ts';
import type { Needs } from '../services.ts';
import { problemsOfRun, RUN_FINDINGS } from './problems.ts';

/** What a node's newest runs say, kept in memory for its summary. */
export interface RunState {
  /** The newest run that was not skipped. */
  newestMs: number;
  /** The GPUs of the newest runs, oldest run first. */
  gpus: ProbedGpu[];
  hasPassed: boolean;
  /** Whether a run that passed covered this GPU index. */
  passedGpus: Set<number | null>;
}

export interface PresentRuns {
  stateOf(node: string): RunState | undefined;
  /** Reads these nodes again, after their runs' verdicts were changed. */
  refresh(nodes: readonly string[]): Promise<void>;
}

interface LatestRow {
  node: string;
  id: string;
  outcome: string;
  verdict: Verdict;
  timeMs: number;
  done: boolean;
  gpus: string;
}

const LATEST = `
  SELECT l.node, r.id, r.outcome, r.verdict, l.timeMs, l.done, r.detail ->> 'gpus' AS gpus
  FROM LatestRun l JOIN Run r ON r.seq = l.runSeq`;

function retests(run: Run, finding: Finding): boolean {
  if (run.outcome === 'skipped') return false;
  if (run.outcome === 'done' && RUN_FINDINGS.some(({ code }) => code === finding.code)) return true;
  if (finding.gpu === null && !finding.uuid) return run.outcome === 'done';
  return run.gpus.some(
    ({ index, uuid }) => index === finding.gpu || (uuid !== undefined && uuid === finding.uuid),
  );
}

/** Turns each probe's newest run into findings. An older run that arrives late changes nothing here. */
export async function createPresentRuns({
  db,
  events,
  ingest,
  findings,
}: Needs<'ingest' | 'findings'>): Promise<PresentRuns> {
  const states = new Map<string, RunState>();

  /** Returns the ids of the runs that are now the latest. */
  async function load(nodes?: readonly string[]): Promise<Set<string>> {
    const rows = nodes
      ? await db.read.$queryRawUnsafe<LatestRow[]>(
          `${LATEST} WHERE l.node IN (SELECT value FROM json_each(?)) ORDER BY l.timeMs`,
          JSON.stringify(nodes),
        )
      : await db.read.$queryRawUnsafe<LatestRow[]>(`${LATEST} ORDER BY l.timeMs`);
    const loaded = new Map<string, RunState>();
    for (const row of rows.filter(({ outcome }) => outcome !== 'skipped')) {
      const state = loaded.get(row.node) ?? {
        newestMs: 0,
        gpus: [],
        hasPassed: false,
        passedGpus: new Set(),
      };
      const gpus: ProbedGpu[] = JSON.parse(row.gpus);
      state.newestMs = row.timeMs;
      state.gpus = [...state.gpus.filter((old) => !gpus.some(({ index }) => index === old.index)), ...gpus];
      if (row.verdict === 'pass') {
        state.hasPassed = true;
        for (const { index } of gpus) state.passedGpus.add(index);
      }
      loaded.set(row.node, state);
    }
    for (const [node, state] of loaded) {
      states.set(node, state);
      events.emit('nodeChanged', { node });
    }
    return new Set(rows.map(({ id }) => id));
  }

  ingest.afterCommit(async (records) => {
    const runs = recordsOfKind(records, 'run');
    if (runs.length === 0) return;
    const nodes = [...new Set(runs.map(({ node }) => node))];
    const latest = await load(nodes);
    const oldestFirst = runs
      .filter(({ id }) => latest.has(id))
      .sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
    for (const run of oldestFirst) {
      const { node, time, simulated } = run;
      const covers = (finding: Finding): boolean =>
        Date.parse(finding.updatedAt) <= Date.parse(time) && retests(run, finding);
      const statement = { node, time, simulated, covers };
      await findings.reconcile({
        ...statement,
        source: `probe:${slotOf(run)}`,
        problems: problemsOfRun(run),
      });
      // A run that broke off had no variant yet.
      if (run.variant) await findings.reconcile({ ...statement, source: `probe:${run.probe}`, problems: [] });
    }
    for (const node of nodes) events.emit('changed', { topic: `node:${node}` });
    events.emit('changed', { topic: 'runs' });
  });

  await load();
  events.on('changedElsewhere', () => load());
  return {
    stateOf: (node) => states.get(node),
    refresh: async (nodes) => void (await load(nodes)),
  };
}
