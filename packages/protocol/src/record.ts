import { z } from 'zod';
import { faultEventSchema } from './fault-event.ts';
import { readingSchema } from './reading.ts';
import { runSchema } from './run.ts';

/** One piece of evidence about a node, whether an agent sent it or a file held it. Storing it twice changes nothing. */
export const nodeRecordSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('run'), data: runSchema }),
  z.object({ kind: z.literal('reading'), data: readingSchema }),
  z.object({ kind: z.literal('event'), data: faultEventSchema }),
]);
export type NodeRecord = z.infer<typeof nodeRecordSchema>;
