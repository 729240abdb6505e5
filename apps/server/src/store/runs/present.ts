import type { JudgedRun } from '@gpuvitals/analysis';
import { chunksOf, groupBy } from '@gpuvitals/common';
import { isoTime, type ProbedGpu } from '@gpuvitals/protocol';
import type { Core } from '../../base/core/core.ts';

/** Each node's newest runs, kept in memory for its health. */
export interface PresentRuns {
  /** For each probe the newest that was done, and any newer one that was tried. Oldest first. */
  of(node: string): readonly JudgedRun[];
  /** The time of the newest run that was not skipped; 0 with none. */
  newestMs(node: string): number;
  /** Reads these nodes again, after their runs were judged. */
  refresh(nodes: readonly string[]): void;
}

interface LatestRow extends Pick<JudgedRun, 'probe' | 'outcome' | 'verdict'> {
  node: string;
  timeMs: number;
  notApplicable: number | null;
  gpus: string;
}

// A timer's run beside a job says nothing of the GPUs, and must not pass for a fresh test of them.
const LATEST = `
  SELECT DISTINCT l.node, r.probe, r.outcome, r.verdict, l.timeMs, y.gpus,
    r.rest ->> 'notApplicable' AS notApplicable
  FROM LatestRun l CROSS JOIN Run r ON r.seq = l.runSeq AND r.rest ->> 'timer' IS NULL
  CROSS JOIN Layout y ON y.id = r.layout
  WHERE l.node IN (SELECT value FROM json_each(?)) ORDER BY l.timeMs`;

const NODES_PER_READ = 100;

function runsOf(rows: readonly LatestRow[]): JudgedRun[] {
  // Most of a node's runs had the same GPUs, and share one list.
  const lists = new Map(rows.map(({ gpus }): [string, ProbedGpu[]] => [gpus, JSON.parse(gpus)]));
  return rows.map(({ probe, outcome, verdict, timeMs, notApplicable, gpus }) => {
    return {
      probe,
      outcome,
      verdict,
      time: isoTime(timeMs),
      notApplicable: notApplicable === 1,
      gpus: lists.get(gpus) ?? [],
    };
  });
}

export function createPresentRuns({ db, events }: Core): PresentRuns {
  const byNode = new Map<string, JudgedRun[]>();
  const latest = db.sqlite.prepare<[string], LatestRow>(LATEST);
  const withRuns = db.sqlite.prepare<[], string>('SELECT DISTINCT node FROM LatestRun').pluck();

  function refresh(nodes: readonly string[]): void {
    for (const some of chunksOf(nodes, NODES_PER_READ)) {
      const rowsOf = groupBy(latest.all(JSON.stringify(some)), (row) => row.node);
      for (const node of some) {
        const rows = rowsOf.get(node);
        if (rows) byNode.set(node, runsOf(rows));
        else if (!byNode.delete(node)) continue;
        events.emit('nodeChanged', { node });
      }
    }
  }

  refresh(withRuns.all());
  // An import that was undone may have taken all of a node's runs with it.
  events.on('changedElsewhere', () => refresh([...new Set([...byNode.keys(), ...withRuns.all()])]));
  events.on('nodeRetired', ({ node }) => byNode.delete(node));
  return {
    of: (node) => byNode.get(node) ?? [],
    newestMs: (node) =>
      Date.parse(byNode.get(node)?.findLast(({ outcome }) => outcome !== 'skipped')?.time ?? '') || 0,
    refresh,
  };
}
