import { z } from 'zod';
import { verdictSchema } from '../primitives.ts';

const placeFields = { node: z.string(), gpu: z.int().nullable() };

/** The newest value of one metric, on every GPU that has one. */
export const fleetMetricSchema = z.object({
  unit: z.string(),
  worse: z.enum(['higher', 'lower']),
  values: z.array(z.object({ ...placeFields, value: z.number() })),
});
export type FleetMetric = z.infer<typeof fleetMetricSchema>;

/** A GPU appears once for each source of its MPS status. */
export const fleetMpsSchema = z.object({
  gpus: z.array(
    z.object({
      ...placeFields,
      source: z.enum(['job', 'private', 'passive']),
      status: z.string(),
      verdict: verdictSchema,
    }),
  ),
});
export type FleetMps = z.infer<typeof fleetMpsSchema>;

export const searchHitSchema = z.object({ kind: z.enum(['gpu', 'job']), id: z.string(), detail: z.string() });
export type SearchHit = z.infer<typeof searchHitSchema>;
