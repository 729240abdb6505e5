import { z } from 'zod';
import { probeOrderSchema } from '../link.ts';
import { timeSchema } from '../primitives.ts';

export const recheckRequestSchema = z.object({
  nodes: z.string().describe('A host list.'),
  probes: z.array(z.string().max(64)).min(1).max(32).default(['standard']).describe('Probes and suites.'),
  params: z
    .record(z.string(), z.record(z.string(), z.unknown()))
    .default({})
    .describe('Parameters by probe.'),
});
export type RecheckRequest = z.infer<typeof recheckRequestSchema>;

export const recheckStateSchema = z.enum(['waiting', 'running', 'done', 'refused']);
export type RecheckState = z.infer<typeof recheckStateSchema>;

export const recheckTargetSchema = z.object({
  node: z.string(),
  state: recheckStateSchema,
  /** What it waits for, what runs, or why it ended without its runs. */
  detail: z.string(),
  updatedAt: timeSchema,
});
export type RecheckTarget = z.infer<typeof recheckTargetSchema>;

export const recheckSchema = z.object({
  id: z.string(),
  createdAt: timeSchema,
  createdBy: z.string(),
  probes: z.array(probeOrderSchema),
  targets: z.array(recheckTargetSchema),
});
export type Recheck = z.infer<typeof recheckSchema>;
