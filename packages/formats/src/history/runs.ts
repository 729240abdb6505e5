import { PROBES } from '@gpuvitals/probes';
import { labelsKey, type Measurement, type ProbedGpu } from '@gpuvitals/protocol';
import type { Evidence, Origin } from '../read/evidence.ts';

/** The probe of a metric that is not ours. */
const OTHER_PROBE = 'history';
const MOST = { measurements: 10_000, gpus: 128 };

const PROBE_OF_METRIC = new Map(
  PROBES.flatMap(({ id, metrics }) => metrics.map((metric) => [metric.id, id])),
);

export interface LooseMeasurement {
  origin: Origin;
  simulated?: boolean;
  measurement: Measurement;
}

interface Group {
  measurements: Measurement[];
  gpus: Map<string, ProbedGpu>;
}

/** The same for two measurements of one thing in one place on a node. */
export function seriesKey({ gpu, uuid, metric, labels }: Measurement): string {
  return JSON.stringify([gpu, uuid, metric, labelsKey(labels)]);
}

/** The place of each row among the runs of one time: a second value for a series belongs to a second run. */
function split(rows: readonly LooseMeasurement[], evidence: Evidence): Group[] {
  const groups: Group[] = [];
  const valuesBySeries = new Map<string, Set<number>>();
  let firstWithRoom = 0;
  for (const { measurement, origin } of rows) {
    const key = seriesKey(measurement);
    const values = valuesBySeries.get(key) ?? new Set();
    if (values.has(measurement.value)) {
      evidence.note('it repeats an earlier row exactly, and is counted once', origin.line);
      continue;
    }
    const at = Math.min(firstWithRoom + values.size, groups.length);
    valuesBySeries.set(key, values.add(measurement.value));
    const group: Group = groups[at] ?? { measurements: [], gpus: new Map() };
    groups[at] = group;
    const { gpu, uuid, model } = measurement;
    group.measurements.push(measurement);
    if (gpu !== null || uuid) group.gpus.set(`${gpu} ${uuid}`, { index: gpu, uuid, model });
    if (group.measurements.length === MOST.measurements || group.gpus.size === MOST.gpus)
      firstWithRoom = at + 1;
  }
  return groups;
}

/** Measurements that come with no run get one for each node, time and probe. */
export function addAsRuns(rows: Iterable<LooseMeasurement>, evidence: Evidence): void {
  const byRun = new Map<string, { probe: string; first: LooseMeasurement; rows: LooseMeasurement[] }>();
  for (const row of rows) {
    const probe = PROBE_OF_METRIC.get(row.measurement.metric) ?? OTHER_PROBE;
    const key = [row.origin.node, row.origin.timeMs, row.simulated, probe].join(' ');
    const run = byRun.get(key) ?? { probe, first: row, rows: [] };
    run.rows.push(row);
    byRun.set(key, run);
  }
  for (const { probe, first, rows: own } of byRun.values()) {
    for (const { measurements, gpus } of split(own, evidence)) {
      evidence.addRun(first.origin, {
        probe,
        simulated: first.simulated,
        gpus: [...gpus.values()],
        measurements,
      });
    }
  }
}
