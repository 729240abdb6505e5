import { SETUP_LABELS } from '@gpuvitals/analysis';
import { METRICS } from '@gpuvitals/probes';
import type { Measurement } from '@gpuvitals/protocol';

/** A measurement's labels without those that only say what it ran under. */
export const OWN_LABELS = `json_remove(labels, ${SETUP_LABELS.map((name) => `'$.${name}'`).join(', ')})`;

const SPEED_METRICS = METRICS.filter(({ role }) => role === 'speed').map(({ id }) => `'${id}'`);

/** A condition in SQL. A headline figure, such as NCCL's at its largest size, may name its size too. */
export const IS_OFF_CURVE = `(labels ->> 'bytes' IS NULL OR metric IN (${SPEED_METRICS.join(', ')}))`;

/** A condition on Run that takes a node and a probe. Going by layouts spares an index of both, which would be 5% of the file. */
export const IS_OF_NODES_PROBE = 'layout IN (SELECT id FROM Layout WHERE node = ? AND probe = ?)';

/** A row of the view Measurement. */
export interface MeasurementRow {
  id: number;
  runSeq: number;
  node: string;
  gpu: number | null;
  uuid: string | null;
  model: string | null;
  metric: string;
  labels: string;
  timeMs: number;
  value: number;
  unit: string;
  simulated: number;
}

export function measurementOf({
  gpu,
  uuid,
  model,
  metric,
  value,
  unit,
  labels,
}: Omit<MeasurementRow, 'simulated'>): Measurement {
  return {
    gpu,
    uuid: uuid ?? undefined,
    model: model ?? undefined,
    metric,
    value,
    unit,
    labels: JSON.parse(labels),
  };
}

/** Which GPU, or node, a measurement is of. */
export function holderOf({
  uuid,
  node,
  gpu,
}: {
  uuid?: string | null;
  node: string;
  gpu: number | null;
}): string {
  return uuid ?? `${node}/${gpu}`;
}

/** A condition on Run: it answers the campaign, or the lone recheck, whose id the SQL expression gives. */
export function isOfCampaign(id: string): string {
  return `Run.recheck IN (SELECT id FROM Recheck WHERE ${id} IN (id, campaign))`;
}
