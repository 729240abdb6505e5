import { fileURLToPath } from 'node:url';

export { version as VERSION } from '../../../package.json';

/** A path inside the installation. This file and every bundle lie three folders below its root. */
export function installPath(relativePath: string): string {
  return fileURLToPath(new URL(`../../../${relativePath}`, import.meta.url));
}
