import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { configSchema } from '@gpuvitals/config';
import { startServer } from '@gpuvitals/server';
import { code, page, table } from './markdown.ts';

type Paths = Record<string, Record<string, { summary: string; 'x-role': string }>>;

async function readPaths(): Promise<Paths> {
  const data = mkdtempSync(join(tmpdir(), 'gpuvitals-reference-'));
  const server = await startServer(configSchema.parse({ server: { data, port: 0, logLevel: 'error' } }));
  try {
    return server.app.swagger().paths as Paths;
  } finally {
    await server.close();
    rmSync(data, { recursive: true });
  }
}

export async function routesPage(): Promise<string> {
  const rows = Object.entries(await readPaths())
    .sort(([a], [b]) => a.localeCompare(b, 'en'))
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, route]) => [
        code(`${method.toUpperCase()} ${path}`),
        route['x-role'],
        route.summary,
      ]),
    );
  return page('Routes', [
    '[The API](../api.md) says how to call them.',
    table(['route', 'least role', ''], rows),
  ]);
}
