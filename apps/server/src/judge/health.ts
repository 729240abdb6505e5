import { type HealthEvidence, type JudgedRun, type NodeHealth, nodeHealth } from '@gpuvitals/analysis';
import {
  DAY_MS,
  type Finding,
  probeVariantOf,
  type StoredRun,
  type TelemetrySeries,
  type TimeRange,
} from '@gpuvitals/protocol';
import type { Needs } from '../base/core/core.ts';
import type { Findings } from '../store/findings/store.ts';
import type { NodeState, Nodes } from '../store/nodes/store.ts';
import type { PresentRuns } from '../store/runs/present.ts';
import { readRuns } from '../store/runs/read.ts';
import type { TelemetryStore } from '../store/telemetry/store.ts';
import type { Speed } from './speed/speed.ts';

/** Gathers a node's evidence for `nodeHealth`. Every page and report that colours a node asks here. */
export interface Health {
  now(node: NodeState): NodeHealth;
  during(node: string, range: TimeRange): Promise<NodeHealth & { findings: Finding[] }>;
}

/** An older run says nothing of the time in question. */
const RUN_SPEAKS_FOR_MS = 7 * DAY_MS;

/** However many runs a time holds, the newest of each kind and verdict say all that the others do. */
const TELLING_RUNS = `seq IN (
  SELECT seq FROM (
    SELECT seq, max(timeMs) FROM Run WHERE node = ? AND timeMs BETWEEN ? AND ? AND simulated = ? AND outcome != 'skipped'
    GROUP BY layout, outcome, verdict))
  ORDER BY timeMs, seq`;

export function createHealth({
  config,
  db,
  nodes,
  findings,
  presentRuns,
  telemetry,
  speed,
}: Needs<{
  nodes: Nodes;
  findings: Findings;
  presentRuns: PresentRuns;
  telemetry: TelemetryStore;
  speed: Speed;
}>): Health {
  const staleAfterMs = config.server.staleAfterS * 1000;

  /** The newest of each probe as the range began, and those within it. Oldest first. */
  function runsFor(node: string, { fromMs, toMs }: TimeRange): JudgedRun[] {
    const simulated = Number(nodes.find(node)?.simulated ?? false);
    const between = (firstMs: number, lastMs: number): StoredRun[] =>
      readRuns(db.sqlite, {
        where: TELLING_RUNS,
        values: [node, firstMs, lastMs, simulated],
        withoutRaw: true,
      });
    const newest = new Map(
      between(fromMs - RUN_SPEAKS_FOR_MS, fromMs - 1).map((run) => [probeVariantOf(run), run]),
    );
    return [...newest.values(), ...between(fromMs, toMs)];
  }

  function readingsFor(node: string, range: TimeRange): Pick<HealthEvidence, 'readGpus' | 'watch'> {
    const chart = (metric: 'temperature' | 'slowed'): TelemetrySeries[] =>
      telemetry.query({ of: { node }, metric, ...range }).series;
    const readGpus = chart('temperature').map(({ gpu, uuid }) => ({ index: gpu, uuid }));
    const slowed = chart('slowed').map(({ gpu, uuid, points }) => {
      const shares = points.flatMap(({ value }) => value ?? []);
      return { index: gpu, uuid, share: shares.reduce((sum, share) => sum + share, 0) / shares.length };
    });
    const { reading, contactMs } = nodes.find(node) ?? {};
    const lastMs = reading && contactMs !== undefined ? Date.parse(reading.time) : undefined;
    const silentSinceMs = lastMs !== undefined && lastMs < range.toMs - staleAfterMs ? lastMs : undefined;
    // A short job may fall between two readings.
    const isUnread =
      lastMs !== undefined && readGpus.length === 0 && range.toMs - range.fromMs > staleAfterMs;
    return { readGpus, watch: { slowed, silentSinceMs, isUnread } };
  }

  return {
    now: ({ name, reading }) =>
      nodeHealth({
        readGpus: reading?.gpus ?? [],
        runs: presentRuns.of(name),
        isSpeedAsExpected: speed.isAsExpected(name),
        findings: findings.open(name),
      }),

    async during(node, range): ReturnType<Health['during']> {
      const open = await findings.list({ node, ...range });
      const evidence = { ...readingsFor(node, range), runs: runsFor(node, range), findings: open };
      return { ...nodeHealth(evidence, range), findings: open };
    },
  };
}
