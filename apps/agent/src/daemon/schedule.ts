import type { AgentSettings } from '@gpuvitals/config';

const JITTER = 0.1;

/**
 * How long until the agent's own probes are due. The jitter keeps nodes that booted together from probing
 * together.
 */
export function msUntilDue(
  { everyS, firstWithinS }: AgentSettings['schedule'],
  msSinceLastRun: number | undefined,
  random: () => number = Math.random,
): number {
  const intervalMs = everyS * 1000 * (1 + JITTER * (2 * random() - 1));
  // A last run that lies in the future means that the clock was set back.
  const leftMs = msSinceLastRun === undefined ? 0 : intervalMs - Math.max(0, msSinceLastRun);
  return leftMs > 0 ? leftMs : random() * Math.min(firstWithinS, everyS) * 1000;
}
