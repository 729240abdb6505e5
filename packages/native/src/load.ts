import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { installPath } from '@gpuvitals/config/install';

/** A file that the native build makes. It is absent where the build lacked what it needs. */
export function nativePath(file: string): string {
  return installPath(`packages/native/dist/${file}`);
}

/**
 * The addon, typed as the calls of one topic, or undefined where it was never built. A broken driver
 * hangs or kills its caller, so only child processes may use this. Calls from addon/cuda/ exist only
 * where `hasCuda` is true.
 */
export function loadAddon<Calls>(): (Calls & { hasCuda: boolean }) | undefined {
  const file = nativePath('gpuvitals.node');
  return existsSync(file) ? createRequire(file)(file) : undefined;
}
