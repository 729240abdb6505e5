import { serverStatusSchema } from '@gpuvitals/protocol';
import type { Routes } from '../http/routes.ts';

export const selfWatchRoutes: Routes = (api, { selfWatch }) => {
  api.get(
    '/server',
    {
      config: { role: 'viewer' },
      schema: {
        summary: "The server's own state: ingest lag, queues, disk room and failing tasks",
        response: { 200: serverStatusSchema },
      },
    },
    async () => selfWatch.status(),
  );
};
