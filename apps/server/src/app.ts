import { readFileSync } from 'node:fs';
import { createServer as createHttpsServer } from 'node:https';
import compress from '@fastify/compress';
import cookie from '@fastify/cookie';
import helmet from '@fastify/helmet';
import rateLimit from '@fastify/rate-limit';
import swagger from '@fastify/swagger';
import websocket from '@fastify/websocket';
import { basePath, type Config, VERSION } from '@gpuvitals/config';
import { InputError, LIMITS, messageOf } from '@gpuvitals/protocol';
import fastify, {
  type FastifyBaseLogger,
  type FastifyError,
  type FastifyServerFactory,
  LogController,
} from 'fastify';
import { jsonSchemaTransform, serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod';
import { installGuard } from './base/auth/guard.ts';
import { explainStorageError } from './base/database/storage-errors.ts';
import { replyWithError } from './base/http/errors.ts';
import { resolveGroupsInRequests } from './base/http/groups.ts';
import { refuseDeepNesting } from './base/http/nesting.ts';
import type { Api } from './base/http/routes.ts';
import { reportUnknownKeys } from './base/http/unknown-keys.ts';
import { ROUTES } from './route-list.ts';
import type { Services } from './services.ts';

/** A proxy may pass the sub-path on or strip it; routes never see it. */
function stripBasePath(url: string, base: string): string {
  if (url === base.slice(0, -1)) return '/';
  return url.startsWith(base) ? url.slice(base.length - 1) : url;
}

function tlsFactory({ cert, key }: Config['server']['tls']): FastifyServerFactory | undefined {
  if (!cert || !key) return undefined;
  return (handler) => {
    try {
      return createHttpsServer({ cert: readFileSync(cert), key: readFileSync(key) }, handler);
    } catch (error) {
      throw new InputError(`server.tls cannot be used: ${messageOf(error)}`);
    }
  };
}

const CONTENT_SECURITY = {
  defaultSrc: ["'self'"],
  imgSrc: ["'self'", 'data:'],
  objectSrc: ["'none'"],
  baseUri: ["'self'"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
};

/** The whole HTTP side, not yet listening. */
export async function buildApp(services: Services): Promise<Api> {
  const { config, log, admission } = services;
  const base = basePath(config);
  const app: Api = fastify({
    loggerInstance: log as FastifyBaseLogger,
    // An address can hold a sign-in code.
    logController: new LogController({ disableRequestLogging: true }),
    serverFactory: tlsFactory(config.server.tls),
    trustProxy: config.server.trustedProxies.length > 0 && config.server.trustedProxies,
    bodyLimit: LIMITS.messageBytes,
    routerOptions: { maxParamLength: 256 },
    forceCloseConnections: true,
    rewriteUrl: ({ url = '/' }) => stripBasePath(url, base),
  }).withTypeProvider();
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  app.setErrorHandler((error: FastifyError, request, reply) =>
    replyWithError(explainStorageError(error, services.db.sqlite.name) as FastifyError, request, reply),
  );
  app.server.prependListener('request', (_request, response) => response.once('close', admission.giveWay()));
  app.addHook('onRequest', async ({ routeOptions }) => {
    if (routeOptions.config.role === 'agent') await admission.connectTurn();
  });
  app.addHook('preValidation', async ({ body, headers }) => {
    if (headers['content-type']?.includes('json')) refuseDeepNesting(body);
  });

  await app.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: CONTENT_SECURITY },
    hsts: { includeSubDomains: false },
  });
  await app.register(cookie);
  // Each chunk waits for a turn of the event loop, and a returning fleet makes turns long.
  const zlibOptions = { chunkSize: 256 * 1024 };
  await app.register(compress, { encodings: ['gzip'], globalDecompression: false, zlibOptions });
  await app.register(rateLimit, { global: false });
  await app.register(websocket, {
    options: { maxPayload: LIMITS.messageBytes },
    // The socket has already been closed with the code that says why.
    errorHandler: (error, _socket, { ip }) => log.warn({ ip, reason: error.message }, 'A websocket failed'),
  });
  await app.register(swagger, {
    transform: (route) => {
      const { schema, url } = jsonSchemaTransform(route);
      return { url, schema: { ...schema, 'x-role': route.route.config?.role } };
    },
    openapi: {
      openapi: '3.1.0',
      info: { title: 'gpuvitals', version: VERSION },
      servers: [{ url: base }],
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
      security: [{ token: [] }],
    },
  });
  installGuard(app, services);
  reportUnknownKeys(app);
  resolveGroupsInRequests(app, config);
  app.addHook('preHandler', async ({ routeOptions, params, query }) => {
    const node = (params as { name?: string }).name ?? (query as { node?: string }).node;
    if (routeOptions.config.role === 'viewer') await services.judging.catchUpBriefly(node);
  });

  for (const [prefix, features] of Object.entries(ROUTES)) {
    for (const routes of features)
      await app.register(async (scope: Api) => routes(scope, services), { prefix });
  }
  return app;
}
