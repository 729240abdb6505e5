import type { Config } from '@gpuvitals/config';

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

/** A proxy may pass the sub-path on or strip it; routes never see it. */
export function stripBasePath(url: string, base: string): string {
  if (url === base.slice(0, -1)) return '/';
  return url.startsWith(base) ? url.slice(base.length - 1) : url;
}
