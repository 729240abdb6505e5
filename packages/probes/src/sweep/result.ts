import { probedGpuSchema, shortTextSchema } from '@gpuvitals/protocol';
import { z } from 'zod';

/** The most clients that MPS takes on one GPU, from Volta on. */
export const MAX_SWEEP_CLIENTS = 48;
export const MAX_SWEEP_ROUNDS = 10;
/** Each cell is two measurements, and a run must fit in one message. */
export const MAX_SWEEP_CELLS = 1000;

export const SWEEP_WORKLOADS: readonly string[] = ['compute-bound', 'memory-bound', 'launch-bound'];

export function isSweepWorkload(app: string): boolean {
  return SWEEP_WORKLOADS.includes(app);
}

/** It stands before the "=" in `N=2 name=649.95`. */
export const sweepAppNameSchema = z
  .string()
  .regex(/^\w[\w.+-]{0,63}$/, 'An app name is letters, digits, ".", "+", "-" and "_"');
export const sweepPercentSchema = z.int().min(1).max(100);
export const sweepClientsSchema = z.int().min(1).max(MAX_SWEEP_CLIENTS);

export const sweepCellSchema = z.object({
  app: z.string().min(1).max(64),
  percent: sweepPercentSchema,
  clients: sweepClientsSchema,
  /** For each round, the run time of each copy. The original's text gives one number: `[[mean]]`. */
  roundsS: z.array(z.array(z.number().positive()).min(1).max(MAX_SWEEP_CLIENTS)).max(MAX_SWEEP_ROUNDS),
  /** A copy failed, and so the cell has no run time. */
  failure: shortTextSchema.optional(),
});
export type SweepCell = z.infer<typeof sweepCellSchema>;
export type SweepSetting = Pick<SweepCell, 'app' | 'percent' | 'clients'>;

export const sweepResultSchema = z.object({
  /** Imported text does not say. */
  gpu: probedGpuSchema.optional(),
  cells: z.array(sweepCellSchema).max(MAX_SWEEP_CELLS),
});
export type SweepResult = z.infer<typeof sweepResultSchema>;

/** Gains are against one copy with the whole GPU. */
export function isSweepBaseline({ percent, clients }: SweepSetting): boolean {
  return percent === 100 && clients === 1;
}
