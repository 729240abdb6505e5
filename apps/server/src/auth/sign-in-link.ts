import { publicUrl } from '@gpuvitals/config';
import type { UserRole } from '@gpuvitals/protocol';
import type { AccessServices } from '../services.ts';

/** For whoever can write to the data folder, and so needs no password. */
export async function createSignInLink(
  { config, sessions }: AccessServices,
  name: string,
  role: UserRole,
): Promise<string> {
  return `${publicUrl(config)}auth/link?code=${await sessions.createLink({ name, role, origin: 'link' }, name)}`;
}
