import type { ProbedGpu, Verdict } from '@gpuvitals/protocol';
import { recordsOfKind } from '../ingest/ingest.ts';
import type { Needs } from '../services.ts';
import { statementsOf } from './statements.ts';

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

  gpus: string;
}

const LATEST = `
  SELECT l.node, r.id, r.outcome, r.verdict, l.timeMs, r.detail ->> 'gpus' AS gpus
  FROM LatestRun l JOIN Run r ON r.seq = l.runSeq`;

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
    for (const statement of statementsOf(runs, latest)) await findings.reconcile(statement);
    for (const node of nodes) events.emit('changed', { topic: `node:${node}` });
    events.emit('changed', { topic: 'runs' });
  });

  await load();
  events.on('changedElsewhere', () => load());
  events.on('nodeRetired', ({ node }) => states.delete(node));
  return {
    stateOf: (node) => states.get(node),
    refresh: async (nodes) => void (await load(nodes)),
  };
}
