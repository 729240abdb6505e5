import { closest, distance } from 'fastest-levenshtein';
import { type Document, isMap, isNode, isScalar } from 'yaml';
import type { z } from 'zod';
import { keysAt } from './settings.ts';

/** Where a key stands in the file or, for one that is missing, its nearest parent. */
export function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === String(path.at(-1)))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}

function suggest(typed: string, known: string[]): string {
  const nearest = closest(typed, known);
  if (nearest === undefined) return '';
  const isClose = distance(typed.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, typed.length / 3);
  return isClose ? ` Did you mean "${nearest}"?` : ` Known here: ${known.join(', ')}.`;
}

/** One line for each mistake: where, which key, and what would be right. */
export function explainIssue(issue: z.core.$ZodIssue, locate: (path: PropertyKey[]) => string): string[] {
  const line = (path: PropertyKey[], text: string): string => `${locate(path)}: ${path.join('.')}: ${text}`;
  if (issue.code === 'invalid_value') {
    const typed = String(issue.input);
    return [line(issue.path, `"${typed}" is not allowed.${suggest(typed, issue.values.map(String))}`)];
  }
  if (issue.code !== 'unrecognized_keys') return [line(issue.path, issue.message)];
  const known = keysAt(issue.path);
  return issue.keys.map((key) => line([...issue.path, key], `no such setting.${suggest(key, known)}`));
}
