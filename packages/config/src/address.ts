import type { Config } from './schema.ts';

/** The path that the server lives under, ending in a slash. */
export function basePath({ server }: Config): string {
  return server.publicUrl ? new URL(server.publicUrl).pathname.replace(/\/?$/, '/') : '/';
}

/** The address that a browser uses, ending in a slash. */
export function publicUrl({ server }: Config): string {
  if (server.publicUrl) return server.publicUrl.replace(/\/?$/, '/');
  const host = ['0.0.0.0', '::'].includes(server.host) ? 'localhost' : server.host;
  return `${server.tls.cert ? 'https' : 'http'}://${host.includes(':') ? `[${host}]` : host}:${server.port}/`;
}
