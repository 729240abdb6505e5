import { randomUUID } from 'node:crypto';
import type { NodeRecord, Reading, Run } from '@gpuvitals/protocol';

export const GPU_MODEL = 'NVIDIA A100-SXM4-40GB';

export const gpuOf = (node: string, index = 0) => ({ index, uuid: `GPU-${node}-${index}`, model: GPU_MODEL });

export const minutesAgo = (minutes: number) => new Date(Date.now() - minutes * 60_000).toISOString();

/** A run that was done on GPU 0 and found nothing wrong. */
export function runRecord(node: string, overrides: Partial<Run> = {}) {
  const data: Run = {
    id: randomUUID(),
    probe: 'memory',
    node,
    time: minutesAgo(0),
    durationMs: 100,
    outcome: 'done',
    recheck: null,
    gpus: [gpuOf(node)],
    setup: {},
    measurements: [],
    problems: [],
    ...overrides,
  };
  return { kind: 'run', data } satisfies NodeRecord;
}

/** A reading of one healthy GPU. */
export function readingRecord(node: string, overrides: Partial<Reading> = {}) {
  const data: Reading = {
    node,
    time: minutesAgo(0),
    gpus: [{ ...gpuOf(node), tempCelsius: 40 }],
    ...overrides,
  };
  return { kind: 'reading', data } satisfies NodeRecord;
}
