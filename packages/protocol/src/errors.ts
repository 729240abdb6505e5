/** A mistake in what a user gave us. Commands print its message alone, and the API answers 400. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
