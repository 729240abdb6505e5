import { mpsDaemonSchema, probedGpuSchema, shortTextSchema } from '@gpuvitals/protocol';
import { z } from 'zod';

export const MAX_MPS_CLIENTS = 16;

/** `job`: whatever daemon this process's environment leads to. `private`: one that the probe started. */
const mpsSourceSchema = z.enum(['job', 'private']);
export type MpsSource = z.infer<typeof mpsSourceSchema>;

/** A stretch in which a client's kernel ran, in microseconds since the first client started. */
const sliceSchema = z.tuple([z.number().min(0), z.number().min(0)]);
export type Slice = z.infer<typeof sliceSchema>;

const mpsClientSchema = z.object({
  /** CUDA says that this client runs under MPS. */
  attached: z.boolean(),
  /** The multiprocessors that it may use. */
  sms: z.int().min(0),
  slices: z.array(sliceSchema).min(1).max(256),
});
export type MpsClient = z.infer<typeof mpsClientSchema>;

const mpsGpuSchema = probedGpuSchema.extend({
  /** Empty where they could not run, and in an MPSTest log. */
  clients: z.array(mpsClientSchema).max(MAX_MPS_CLIENTS),
  /** Clients that exclusive-process mode turned away. Without MPS that is as it should be. */
  refusedClients: z.int().min(1).optional(),
  /** What an MPSTest log says in place of slices. */
  reported: z.object({ serverFound: z.boolean(), passed: z.boolean() }).optional(),
});
export type MpsGpu = z.infer<typeof mpsGpuSchema>;

export const mpsResultSchema = z.object({
  source: mpsSourceSchema,
  /** Always true of a private daemon. */
  requested: z.boolean(),
  /** The control daemon at `pipeDirectory`. An MPSTest log does not say. */
  daemon: z.enum(['none', 'answering', 'unresponsive']).optional(),
  pipeDirectory: shortTextSchema.optional(),
  /** With a private daemon: where jobs would look for theirs, if a daemon there does not answer. */
  frozenPipeDirectory: shortTextSchema.optional(),
  /** The node's control daemons, other than gpuvitals' private ones. `job` is absent where no job owns one. */
  daemons: z.array(mpsDaemonSchema).max(128).optional(),
  gpus: z.array(mpsGpuSchema).max(128),
});
export type MpsResult = z.infer<typeof mpsResultSchema>;
