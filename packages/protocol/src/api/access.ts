import { z } from 'zod';
import { timeSchema } from '../primitives.ts';

/** Each may do what the one before it may. */
export const USER_ROLES = ['viewer', 'operator', 'admin'] as const;
export const userRoleSchema = z.enum(USER_ROLES);
export type UserRole = z.infer<typeof userRoleSchema>;

export const roleSchema = z.enum([...USER_ROLES, 'agent']);
export type Role = z.infer<typeof roleSchema>;

/** An agent is apart: it may read nothing, and nobody else may speak for a node. */
export function hasRole(held: Role, needed: Role): boolean {
  if (held === 'agent' || needed === 'agent') return held === needed;
  return USER_ROLES.indexOf(held) >= USER_ROLES.indexOf(needed);
}

export const userNameSchema = z
  .string()
  .regex(/^[\w][\w.@-]{0,63}$/, 'A name is up to 64 letters, digits, ".", "@", "-" and "_"');
export const passwordSchema = z.string().min(10, 'A password needs at least 10 characters').max(1024);

export const userSchema = z.object({ name: z.string(), role: userRoleSchema, createdAt: timeSchema });
export type User = z.infer<typeof userSchema>;

export const tokenSchema = z.object({
  id: z.string(),
  name: z.string(),
  role: roleSchema,
  /** The hosts that an agent's token speaks for; null is any. */
  nodes: z.string().nullable(),
  createdAt: timeSchema,
  createdBy: z.string(),
  revokedAt: timeSchema.nullable(),
});
export type Token = z.infer<typeof tokenSchema>;

export const viewerSchema = z.object({
  name: z.string(),
  role: roleSchema,
  site: z.string().nullable(),
  version: z.string(),
});
export type Viewer = z.infer<typeof viewerSchema>;

export const auditEntrySchema = z.object({
  id: z.int(),
  time: timeSchema,
  actor: z.string(),
  action: z.string(),
  target: z.string(),
  detail: z.string(),
});
export type AuditEntry = z.infer<typeof auditEntrySchema>;
