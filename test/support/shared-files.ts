import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** Real files that belong to other projects lie beside the checkout, when they are there at all. */
export const sharedPath = (path = '') => fileURLToPath(new URL(`../../../shared/${path}`, import.meta.url));

export const hasSharedFiles = existsSync(sharedPath('corpus'));
