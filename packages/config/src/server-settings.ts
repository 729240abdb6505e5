import { z } from 'zod';

export const serverSettingsSchema = z.strictObject({
  data: z.string().default('data').describe('The folder that holds the databases.'),
  host: z.string().default('127.0.0.1').describe('The address to listen on.'),
  port: z.int().min(0).max(65_535).default(7483).describe('The port to listen on.'),
});
