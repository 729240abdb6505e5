import { baselineSchema, InputError, idSchema } from '@gpuvitals/protocol';
import { z } from 'zod';
import { found } from '../http/errors.ts';
import type { Routes } from '../http/routes.ts';

const params = z.object({ recheck: idSchema });

export const baselineRoutes: Routes = (api, { db, events, audit, judging }) => {
  async function rejudge(): Promise<void> {
    events.emit('changed', { topic: 'baselines' });
    await judging.startOver();
  }

  api.get(
    '/baselines',
    {
      config: { role: 'viewer' },
      schema: {
        summary: 'The campaigns and rechecks that are pinned as baselines, newest pin first',
        response: { 200: z.object({ baselines: z.array(baselineSchema) }) },
      },
    },
    async () => {
      const rows = await db.read.baseline.findMany({ orderBy: { pinnedAt: 'desc' } });
      return { baselines: rows.map((row) => ({ ...row, pinnedAt: row.pinnedAt.toISOString() })) };
    },
  );

  api.put(
    '/baselines/:recheck',
    {
      config: { role: 'admin' },
      schema: { summary: "Make a campaign's or recheck's results the baseline of the GPUs that it covered", params },
    },
    async ({ params: { recheck }, actor }, reply) => {
      found(await db.read.recheck.findUnique({ where: { id: recheck } }), `campaign or recheck ${recheck}`);
      if ((await db.read.run.count({ where: { recheck, outcome: 'done' } })) === 0) {
        throw new InputError('It has no results yet, so it cannot be a baseline');
      }
      const pin = { pinnedAt: new Date(), pinnedBy: actor.name };
      await db.write(async (tx) => {
        await tx.baseline.upsert({ where: { recheck }, create: { recheck, ...pin }, update: pin });
        await audit.record({ actor: actor.name, action: 'baseline.pin', target: recheck }, tx);
      });
      await rejudge();
      return reply.code(204).send();
    },
  );

  api.delete(
    '/baselines/:recheck',
    { config: { role: 'admin' }, schema: { summary: 'Unpin a baseline', params } },
    async ({ params: { recheck }, actor }, reply) => {
      await db.write(async (tx) => {
        found(await tx.baseline.findUnique({ where: { recheck } }), `pinned baseline ${recheck}`);
        await tx.baseline.delete({ where: { recheck } });
        await audit.record({ actor: actor.name, action: 'baseline.unpin', target: recheck }, tx);
      });
      await rejudge();
      return reply.code(204).send();
    },
  );
};
