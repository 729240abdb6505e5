import {
  InputError,
  rangeOf,
  rangeQueryFields,
  shortTextSchema,
  TELEMETRY_METRIC_NAMES,
  telemetryChartSchema,
  typedNodeSchema,
} from '@gpuvitals/protocol';
import { z } from 'zod';
import type { Routes } from '../http/routes.ts';

export const telemetryRoutes: Routes = (api, { telemetry }) => {
  api.get(
    '/telemetry',
    {
      config: { role: 'viewer' },
      schema: {
        summary: "A passive reading over time, for a node's GPUs or for one GPU wherever it was",
        querystring: z.object({
          metric: z.enum(TELEMETRY_METRIC_NAMES),
          node: typedNodeSchema.optional(),
          uuid: shortTextSchema.optional(),
          ...rangeQueryFields,
        }),
        response: { 200: telemetryChartSchema },
      },
    },
    async ({ query }) => {
      const { metric, node, uuid } = query;
      const of = uuid ? { uuid } : node && { node };
      if (!of) throw new InputError('Give "node" or "uuid"');
      return telemetry.query({ of, metric, ...rangeOf(query) });
    },
  );
};
