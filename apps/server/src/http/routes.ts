import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import type { Services } from '../services.ts';

export type Api = Parameters<FastifyPluginAsyncZod>[0];

/** A feature's routes. Each names the least role that may use it, as `config: { role }`. */
export type Routes = (api: Api, services: Services) => void | Promise<void>;
