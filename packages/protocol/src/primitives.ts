import { z } from 'zod';

/** Names reach scheduler commands and URLs, so they hold nothing but host-name characters. */
export const nodeNameSchema = z
  .string()
  .regex(/^[A-Za-z0-9][\w.-]{0,127}$/, 'A node name is letters, digits, ".", "-" and "_"');

export const idSchema = z.string().regex(/^[\w.:@-]{1,128}$/);
export const timeSchema = z.iso.datetime({ offset: true });
export const shortTextSchema = z.string().max(256);
export const textSchema = z.string().max(4096);

export const verdictSchema = z.enum(['pass', 'warn', 'fail', 'unrated']);
export type Verdict = z.infer<typeof verdictSchema>;

export const labelsSchema = z.record(z.string().max(64), shortTextSchema);
export type Labels = z.infer<typeof labelsSchema>;

/** The same text for the same labels in any order: `bytes=8,pass=1`. */
export function labelsKey(labels: Labels): string {
  return Object.keys(labels)
    .sort()
    .map((name) => `${name}=${labels[name]}`)
    .join(',');
}

const VERDICTS_BEST_FIRST: readonly Verdict[] = ['unrated', 'pass', 'warn', 'fail'];

/** `unrated` only when nothing at all was rated. */
export function worstVerdict(verdicts: Iterable<Verdict>): Verdict {
  let worst: Verdict = 'unrated';
  for (const verdict of verdicts) {
    if (VERDICTS_BEST_FIRST.indexOf(verdict) > VERDICTS_BEST_FIRST.indexOf(worst)) worst = verdict;
  }
  return worst;
}

/** `deg0069.hsn.example.edu` and `DEG0069` are the node `deg0069`. An IPv4 address stays whole. */
export function shortNodeName(host: string): string {
  const name = host.trim().toLowerCase();
  return /^\d+(\.\d+){3}$/.test(name) ? name : name.replace(/\..*/, '');
}

/** `00000000:41:00.0` (NVML) and `PCI:0000:41:00` (kernel log) are both `0000:41:00`. */
export function normalizePci(address: string): string | undefined {
  const match = /([0-9a-f]{4,8}):([0-9a-f]{2}):([0-9a-f]{2})/.exec(address.toLowerCase());
  return match ? `${match[1]?.replace(/^0+(?=.{4})/, '')}:${match[2]}:${match[3]}` : undefined;
}
