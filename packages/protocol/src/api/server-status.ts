import { z } from 'zod';
import { timeSchema } from '../primitives.ts';

/** Something that the server does by itself, such as asking the scheduler or sending alerts. */
export const taskStatusSchema = z.object({
  task: z.string(),
  /** Its last attempt failed. */
  failing: z.boolean(),
  /** Since the server started. */
  failures: z.int(),
  lastSuccessAt: timeSchema.nullable(),
  lastFailureAt: timeSchema.nullable(),
  lastError: z.string().nullable(),
});
export type TaskStatus = z.infer<typeof taskStatusSchema>;

/** The server's load over a few seconds. */
export const loadSampleSchema = z.object({
  time: timeSchema,
  recordsPerS: z.number(),
  /** The longest time from a message's arrival to its commit. Null if none was committed. */
  lagS: z.number().nullable(),
  /** Received from agents, and not yet stored. */
  waitingBytes: z.number(),
  memoryBytes: z.number(),
});
export type LoadSample = z.infer<typeof loadSampleSchema>;

export const serverStatusSchema = z.object({
  version: z.string(),
  startedAt: timeSchema,
  agents: z.int(),
  /** Since the server started. */
  storedRecords: z.int(),
  /** The worst of the last minute. Null if nothing was committed in it. */
  lagS: z.number().nullable(),
  queues: z.object({
    linkBytes: z.int(),
    databaseWrites: z.int(),
    telemetryReadings: z.int(),
    agentRecords: z.int(),
  }),
  disk: z.object({
    freeBytes: z.number(),
    totalBytes: z.number(),
    databaseBytes: z.number(),
    telemetryBytes: z.number(),
  }),
  memoryBytes: z.number(),
  cpuS: z.number(),
  tasks: z.array(taskStatusSchema),
  /** What is wrong with the server itself, a sentence each. */
  warnings: z.array(z.string()),
  /** The last hour. */
  samples: z.array(loadSampleSchema),
});
export type ServerStatus = z.infer<typeof serverStatusSchema>;
