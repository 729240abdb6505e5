import { z } from 'zod';
import { idSchema, nodeNameSchema, shortTextSchema, textSchema, timeSchema } from './primitives.ts';

/** An Xid or an NVSwitch SXid. A GPU that fell off the bus with no Xid is given as Xid 79. */
export const faultEventSchema = z.object({
  /** The same for the same occurrence, however often it is read. */
  id: idSchema,
  node: nodeNameSchema,
  time: timeSchema,
  bootId: shortTextSchema.optional(),
  kind: z.enum(['xid', 'sxid']),
  code: z.int().min(0),
  gpu: z.int().min(0).nullable(),
  uuid: shortTextSchema.optional(),
  pci: shortTextSchema.optional(),
  pid: z.int().optional(),
  process: shortTextSchema.optional(),
  job: shortTextSchema.optional(),
  /** The driver's own line, or our account of an NVML event. */
  line: textSchema,
  /** How many lines of a storm this one stands for; 1 if absent. */
  count: z.int().min(1).optional(),
});
export type FaultEvent = z.infer<typeof faultEventSchema>;
