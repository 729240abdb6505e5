import { jobDetailSchema, jobSchema, limitSchema, typedNodeSchema } from '@gpuvitals/protocol';
import { z } from 'zod';
import { found } from '../http/errors.ts';
import type { Routes } from '../http/routes.ts';

const textSchema = z.string().trim().max(200);

/** Either route may ask the scheduler. */
const config = { role: 'viewer', rateLimit: { max: 300, timeWindow: '1 minute' } } as const;

export const jobRoutes: Routes = (api, { jobs }) => {
  api.get(
    '/jobs',
    {
      config,
      schema: {
        summary: "Jobs, newest first, by node or by the start of an id, a user or a job's name",
        querystring: z.object({
          search: textSchema.optional(),
          node: typedNodeSchema.optional(),
          limit: limitSchema,
        }),
        response: { 200: z.object({ jobs: z.array(jobSchema) }) },
      },
    },
    async ({ query }) => ({ jobs: await jobs.list(query) }),
  );

  api.get(
    '/jobs/:id',
    {
      config,
      schema: {
        summary: "A job, and its nodes' health while it ran",
        params: z.object({ id: textSchema }),
        response: { 200: jobDetailSchema },
      },
    },
    async ({ params }) =>
      found(await jobs.find(params.id), `job ${params.id} in the history or the scheduler`),
  );
};
