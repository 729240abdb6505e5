import { setImmediate as nextTurn } from 'node:timers/promises';
import { type GpuOverJob, judgePace, PACE_READINGS, ticketOf } from '@gpuvitals/analysis';
import { groupBy } from '@gpuvitals/common';
import {
  JOB_READINGS,
  type JobChart,
  type JobDetail,
  type JobGpus,
  type TelemetryPoint,
  type TimeRange,
} from '@gpuvitals/protocol';
import { median } from 'simple-statistics';
import type { Nodes } from '../../store/nodes/store.ts';
import type { TelemetryStore } from '../../store/telemetry/store.ts';

export interface GpuSources {
  nodes: Nodes;
  telemetry: TelemetryStore;
}

/** A chart has this many colours. */
const MOST_LINES = 8;

function readNode({ nodes, telemetry }: GpuSources, node: string, range: TimeRange): GpuOverJob[] {
  const gpus = new Map<string, GpuOverJob>();
  for (const metric of PACE_READINGS) {
    const { stepS, series } = telemetry.query({ of: { node }, metric, ...range });
    for (const { gpu, uuid, points } of series) {
      const model = nodes.find(node)?.reading?.gpus.find(({ index }) => index === gpu)?.model;
      const each = gpus.get(`${gpu} ${uuid}`) ?? { node, gpu, uuid, model, readings: {} };
      // A step that reaches outside the job holds another job's work.
      each.readings[metric] = points.filter(
        ({ time }) => time >= range.fromMs && time + stepS * 1000 <= range.toMs,
      );
      gpus.set(`${gpu} ${uuid}`, each);
    }
  }
  return [...gpus.values()];
}

function bandOf(points: readonly TelemetryPoint[]): TelemetryPoint[] {
  const read = points.filter(({ value }) => value !== null).sort((a, b) => a.time - b.time);
  return [...groupBy(read, ({ time }) => time)].map(([time, step]) => {
    const values = step.map(({ value }) => value ?? 0);
    return { time, value: median(values), min: Math.min(...values), max: Math.max(...values) };
  });
}

/** In a large job only the GPUs that held it back have lines of their own. */
function chartsOf(read: readonly GpuOverJob[], { gpus }: Pick<JobGpus, 'gpus'>): JobChart[] {
  const named = gpus.filter(({ heldBack }) => heldBack).slice(0, MOST_LINES);
  const hasLine = ({ node, gpu }: GpuOverJob): boolean =>
    read.length <= MOST_LINES || named.some((each) => each.node === node && each.gpu === gpu);
  return JOB_READINGS.map((metric) => ({
    metric,
    lines: read
      .filter(hasLine)
      .map(({ node, gpu, readings }) => ({ node, gpu, points: [...(readings[metric] ?? [])] })),
    others: bandOf(read.flatMap((each) => (hasLine(each) ? [] : (each.readings[metric] ?? [])))),
  }));
}

export async function readJobGpus(sources: GpuSources, job: JobDetail, range?: TimeRange): Promise<JobGpus> {
  const read: GpuOverJob[] = [];
  for (const node of job.nodes) {
    // On a shared node, the other GPUs show other jobs' work.
    const held = job.gpus.filter((each) => each.node === node);
    const isHeld = ({ uuid }: GpuOverJob): boolean =>
      held.length === 0 || held.some((each) => each.uuid === uuid);
    if (range) read.push(...readNode(sources, node, range).filter(isHeld));
    await nextTurn();
  }
  const pace = judgePace(read);
  return { ...pace, charts: chartsOf(read, pace), ticket: ticketOf(job, pace) };
}
