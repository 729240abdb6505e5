import { z } from 'zod';

export const serverSettingsSchema = z.strictObject({
  data: z.string().default('data').describe('The folder that holds the databases.'),
  host: z.string().default('127.0.0.1').describe('The address to listen on.'),
  port: z.int().min(0).max(65_535).default(7483).describe('The port to listen on.'),
  publicUrl: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe('The address that browsers use, with its sub-path if any. Needed behind a proxy.'),
  tls: z
    .strictObject({
      cert: z.string().optional().describe("A PEM file of the server's certificate and its chain."),
      key: z.string().optional().describe('A PEM file of its private key.'),
    })
    .refine(({ cert, key }) => !cert === !key, 'Give both "cert" and "key"')
    .prefault({}),
  trustedProxies: z
    .array(z.string())
    .default([])
    .describe('Addresses or networks of the proxies whose X-Forwarded headers are believed.'),
  staleAfterS: z.number().positive().default(300).describe('A node with no evidence this new is stale.'),
  heartbeatS: z
    .number()
    .positive()
    .default(15)
    .describe('The time between heartbeats. A link that misses three is closed.'),
  logLevel: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'])
    .default('info')
    .describe('The least level logged, as JSON lines on standard error.'),
});
