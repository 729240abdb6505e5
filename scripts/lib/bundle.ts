// Bundles apps/NAME into apps/NAME/dist. Besides main.ts, each `*.child.ts` (a child process) and
// `*.worker.ts` (a worker thread) becomes a program of its own, under its base name.
import { readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build, type Plugin } from 'esbuild';

const SOURCES: Record<string, string[]> = {
  agent: ['apps/agent/src'],
  cli: ['apps/cli/src', 'apps/server/src'],
};

/** Its messages in sixty other languages are half of zod, and would be parsed at every start. */
const withoutZodLocales: Plugin = {
  name: 'without-zod-locales',
  setup: (bundle) =>
    bundle.onLoad({ filter: /zod\/v4\/locales\/index\.js$/ }, () => ({ contents: 'export {}' })),
};

const app = process.argv[2] ?? '';
const sources = SOURCES[app];
if (!sources) throw new Error(`Name one of: ${Object.keys(SOURCES).join(', ')}`);

const programs = sources.flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.(child|worker)\.ts$/.test(file))
    .map((file) => join(folder, file)),
);
const outdir = `apps/${app}/dist`;
rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: [`apps/${app}/src/main.ts`, ...programs].map((file) => ({
    in: file,
    out: basename(file, '.ts'),
  })),
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  sourcemap: 'linked',
  external: ['better-sqlite3', 'bufferutil', 'utf-8-validate'],
  // Bundled CommonJS dependencies expect `require`.
  banner: {
    js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
  },
  plugins: [withoutZodLocales],
  minifyWhitespace: true,
  logLevel: 'warning',
});
