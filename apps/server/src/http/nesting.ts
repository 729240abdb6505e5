import { InputError, LIMITS } from '@gpuvitals/protocol';

export function refuseDeepNesting(json: unknown, depth = 0): void {
  if (typeof json !== 'object' || json === null) return;
  if (depth >= LIMITS.messageDepth)
    throw new InputError(`JSON may be nested at most ${LIMITS.messageDepth} deep`);
  for (const child of Array.isArray(json) ? json : Object.values(json)) refuseDeepNesting(child, depth + 1);
}
