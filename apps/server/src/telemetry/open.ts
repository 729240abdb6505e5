import { recordsOfKind } from '../ingest/ingest.ts';
import type { Needs } from '../services.ts';
import { TelemetryStore } from './store.ts';

export function openTelemetry({ config, log, events, lifecycle, ingest }: Needs<'ingest'>): TelemetryStore {
  const store = new TelemetryStore({
    dataFolder: config.server.data,
    retentionDays: config.telemetry.retentionDays,
    onUpkeep(error): void {
      if (error) log.error({ err: error }, 'Rolling up telemetry failed');
      events.emit('attempted', { task: 'Telemetry roll-ups', error });
    },
  });
  ingest.afterCommit((records) => store.write(recordsOfKind(records, 'reading')));
  lifecycle.onClose(() => store.close());
  return store;
}
