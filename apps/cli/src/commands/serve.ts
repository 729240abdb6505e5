import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import { type DataOptions, dataOption, loadServerConfig, localActor } from '../data-folder.ts';

interface ServeOptions extends DataOptions {
  host?: string;
  port?: number;
  signInLink?: boolean;
}

async function serve(options: ServeOptions): Promise<void> {
  const flags = { 'server.host': options.host, 'server.port': options.port };
  // Unheard, the signal would end a server that is still starting.
  process.on('SIGHUP', () => undefined);
  // V8 would let the heap grow to four times what is in use before it collects.
  setFlagsFromString('--heap-growing-percent=30');
  // Optimising Prisma's WebAssembly takes 70 MB that never come back, and its query plans are cached anyway.
  setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');
  const { createSignInLink, standingNotice, startReloadable } = await import('@gpuvitals/server');
  const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  const { DEMO_SITE } = await import('../demo/site.ts');
  const running = await startReloadable(() => loadServerConfig(options, flags), DEMO_SITE);
  const server = running.server();
  const failed = new Promise((_resolve, reject) => {
    process.on('SIGHUP', () => running.reload().then(console.error, reject));
  });
  console.log(`gpuvitals is listening at ${server.url}`);
  const notice = standingNotice(server.services.config);
  if (notice) console.log(notice);
  if (options.signInLink)
    console.log(`Sign in: ${await createSignInLink(server.services, localActor(), 'admin')}`);
  await Promise.race([stopped, failed]);
  await running.close();
}

export function serveCommand(): Command {
  return new Command('serve')
    .description('run the server; SIGHUP reloads its configuration and certificate')
    .addOption(dataOption())
    .option('--host <address>', 'the address to listen on (default: loopback)')
    .option('--port <number>', 'the port to listen on', Number)
    .option('--sign-in-link', 'print a link that signs one browser in as an admin')
    .action(serve);
}
