import { z } from 'zod';

export const selfWatchSettingsSchema = z.strictObject({
  leastFreeMiB: z.int().min(0).default(500).describe('Warn when the data folder has less room than this.'),
  longestLagS: z
    .number()
    .positive()
    .default(10)
    .describe('Warn when results wait longer than this to be stored.'),
});
