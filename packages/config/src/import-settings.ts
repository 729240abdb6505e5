import { z } from 'zod';

export const importSettingsSchema = z.strictObject({
  maxUploadMiB: z
    .number()
    .positive()
    .default(16)
    .describe(
      'The largest file that the server takes from a browser, after unzipping. `gpuvitals import` has no such limit.',
    ),
});
