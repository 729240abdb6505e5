import type { Measurement } from '@gpuvitals/protocol';
import { z } from 'zod';
import { defineProbe } from './definition.ts';
import { overlapOf } from './mps/overlap.ts';
import { MPS_FINDINGS, mpsProblems } from './mps/problems.ts';
import { MAX_MPS_CLIENTS, type MpsResult, mpsResultSchema } from './mps/result.ts';
import { MPS_SOURCE_TITLES, MPS_STATUSES, mpsStatusOf } from './mps/status.ts';

export * from './mps/overlap.ts';
export * from './mps/problems.ts';
export * from './mps/result.ts';
export * from './mps/status.ts';

const paramsSchema = z.strictObject({
  source: z
    .enum(['auto', 'job', 'private'])
    .default('auto')
    .describe(
      "Whose daemon to test. `auto` is the job's in a typed check or where MPS was requested, and else a private one.",
    ),
  clients: z.int().min(2).max(MAX_MPS_CLIENTS).default(2).describe('Processes on each GPU.'),
});
export type MpsParams = z.infer<typeof paramsSchema>;

function measurements({ source, gpus }: MpsResult): Measurement[] {
  return gpus.flatMap(({ index, uuid, model, clients }) => {
    const overlap = overlapOf(clients);
    if (!overlap) return [];
    const common = { gpu: index, uuid, model, unit: 'ratio', labels: { source } };
    return [
      { ...common, metric: 'mps.concurrency', value: overlap.concurrency },
      { ...common, metric: 'mps.share', value: overlap.share },
    ];
  });
}

export const mps = defineProbe({
  id: 'mps',
  title: 'MPS',
  summary:
    'Starts several processes on each GPU, and sees whether they attach to MPS and run at the same time.',
  params: paramsSchema,
  result: mpsResultSchema,
  metrics: [
    { id: 'mps.concurrency', title: 'MPS concurrency', unit: 'ratio', worse: 'lower', role: 'state' },
    { id: 'mps.share', title: 'MPS share of the GPU', unit: 'ratio', worse: 'lower', role: 'state' },
  ],
  findings: Object.values(MPS_FINDINGS),
  variant: ({ source }) => source,
  measurements,
  problems: mpsProblems,
  notes: (result) =>
    result.gpus.map((gpu) => {
      const { title } = MPS_STATUSES[mpsStatusOf(result, gpu)];
      return `GPU ${gpu.index ?? gpu.uuid}: MPS ${title}, ${MPS_SOURCE_TITLES[result.source]}`;
    }),
});
