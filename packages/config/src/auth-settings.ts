import { z } from 'zod';

const groups = (role: string): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  z.array(z.string()).default([]).describe(`Groups whose members are ${role}. The highest role wins.`);

const oidcSettingsSchema = z.strictObject({
  issuer: z.url().describe("The OpenID Connect provider's issuer address."),
  clientId: z.string().describe('The client registered there, with the redirect `auth/oidc/callback`.'),
  clientSecret: z.string().optional().describe("The client's secret. Best given through the environment."),
  scope: z.string().default('openid profile groups').describe('The scopes to ask for.'),
  nameClaim: z.string().default('preferred_username').describe("The claim that holds a person's name."),
  groupsClaim: z.string().default('groups').describe("The claim that lists a person's groups."),
  roles: z.strictObject({
    viewer: groups('viewers'),
    operator: groups('operators'),
    admin: groups('admins'),
  }),
});

export const authSettingsSchema = z.strictObject({
  sessionHours: z.number().positive().default(168).describe('How long a browser stays signed in.'),
  signInsPerMinute: z.int().min(1).default(10).describe('Sign-in attempts allowed from one address.'),
  oidc: oidcSettingsSchema.optional(),
});
