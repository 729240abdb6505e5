import { createHash } from 'node:crypto';

/** The same id for the same content, so that evidence read twice is stored once. */
export function contentId(...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);
}
