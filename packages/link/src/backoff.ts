const SHORTEST_MS = 1000;
const LONGEST_MS = 60_000;

/** From 1 s up to a minute, at random within each step, so that a fleet does not come back all at once. */
export function backoffMs(failures: number, random: () => number = Math.random): number {
  const ceilingMs = Math.min(LONGEST_MS, 2 * SHORTEST_MS * 2 ** failures);
  return (ceilingMs / 2) * (1 + random());
}
