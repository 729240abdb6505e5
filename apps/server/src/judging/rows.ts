import { SETUP_LABELS } from '@gpuvitals/analysis';
import type { Labels, Measurement } from '@gpuvitals/protocol';
import type { Database } from 'better-sqlite3';

/** A measurement's labels without those that only say what it ran under. */
export const OWN_LABELS = `json_remove(labels, ${SETUP_LABELS.map((name) => `'$.${name}'`).join(', ')})`;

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

/** Reads each run's setup once. Runs with the same setup share one object. */
export function createSetupReader(db: Database): (runSeq: number) => Labels {
  const select = db.prepare<[number], string>(`SELECT detail ->> 'setup' FROM Run WHERE seq = ?`).pluck();
  const byText = new Map<string, Labels>();
  const byRun = new Map<number, Labels>();
  return (runSeq) => {
    let setup = byRun.get(runSeq);
    if (!setup) {
      const text = select.get(runSeq) ?? '{}';
      setup = byText.get(text) ?? (JSON.parse(text) as Labels);
      byText.set(text, setup);
      byRun.set(runSeq, setup);
    }
    return setup;
  };
}

/** Which GPU, or node, a measurement is of. */
export function holderOf({ uuid, node, gpu }: Pick<MeasurementRow, 'uuid' | 'node' | 'gpu'>): string {
  return uuid ?? `${node}/${gpu}`;
}

/** A condition on Run: it answers the campaign, or the lone recheck, whose id the SQL expression gives. */
export function isOfCampaign(id: string): string {
  return `Run.recheck IN (SELECT id FROM Recheck WHERE ${id} IN (id, campaign))`;
}
