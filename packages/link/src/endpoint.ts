import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { AgentSettings } from '@gpuvitals/config';
import { InputError, messageOf } from '@gpuvitals/protocol';

/** Where the server is, and how the two ends know each other. */
export interface Endpoint {
  /** Ends in a slash, so that paths resolve below a sub-path. */
  base: URL;
  token: string;
  ca?: string;
}

function readText(file: string, what: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    throw new InputError(`Cannot read ${what}: ${messageOf(error)}`);
  }
}

export function parseServerAddress(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') {
    throw new InputError(`"${address}" is not a server's address, such as https://monitor.example.org`);
  }
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
  if (url.protocol === 'http:' && !isLoopback) {
    throw new InputError(
      `Plain http:// is for loopback: it would show the token to the network. Use https://${url.host}`,
    );
  }
  return new URL(url.pathname.replace(/\/*$/, '/'), url.origin);
}

function readToken(file: string): string {
  const token = readText(file, 'the token').trim();
  if (!/^[!-~]+$/.test(token)) {
    throw new InputError(
      `${file} must hold one token alone, as "gpuvitals token create --role agent" prints it`,
    );
  }
  return token;
}

function readAuthorities(file: string): string {
  const pem = readText(file, 'the certificate authorities');
  try {
    // TLS would ignore a file with no certificate in it, and then blame the server.
    new X509Certificate(pem);
  } catch {
    throw new InputError(`${file} holds no certificate in PEM form`);
  }
  return pem;
}

/** Read again for each connection, so that a new token or authority needs no restart. */
export function readEndpoint({
  server,
  tokenFile,
  ca,
}: Pick<AgentSettings, 'server' | 'tokenFile' | 'ca'>): Endpoint {
  if (!server) throw new InputError("Give the server's address with --server, or as agent.server");
  const base = parseServerAddress(server);
  if (!tokenFile) throw new InputError("Give the token's file with --token-file, or as agent.tokenFile");
  return { base, token: readToken(tokenFile), ca: ca === undefined ? undefined : readAuthorities(ca) };
}
