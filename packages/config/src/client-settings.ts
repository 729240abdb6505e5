import { z } from 'zod';

export const clientSettingsSchema = z.strictObject({
  server: z
    .string()
    .optional()
    .describe("The server's address for `status` and `recheck`. By default this configuration's own."),
  tokenFile: z.string().optional().describe("A file that holds a viewer's or operator's token."),
  ca: z.string().optional().describe("A PEM file of the site's own certificate authorities."),
});
