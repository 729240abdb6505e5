import { z } from 'zod';

const recordCountsSchema = z.object({
  runs: z.int(),
  readings: z.int(),
  /** Log lines, where one event stands for a storm of them. */
  events: z.int(),
});
export type RecordCounts = z.infer<typeof recordCountsSchema>;

export const importResultSchema = z.object({
  name: z.string(),
  /** `unchanged`: all of it was there already. `refused`: none of it was stored, for the reasons in `errors`. */
  status: z.enum(['imported', 'unchanged', 'refused']),
  formats: z.array(z.string()),
  /** What the file holds. */
  counts: recordCountsSchema,
  nodes: z.array(z.string()),
  errors: z.array(z.string()),
  notes: z.array(z.string()),
});
export type ImportResult = z.infer<typeof importResultSchema>;
