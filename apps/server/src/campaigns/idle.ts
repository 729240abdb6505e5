import { isIdle } from '@gpuvitals/scheduler';
import type { Needs } from '../services.ts';

/** The nodes whose agent is ready and on which a probe could start now, as far as a scheduler knows. */
export function idleNodes({ nodes, scheduling }: Needs<'nodes' | 'scheduling'>): string[] {
  const ready = nodes.all().filter(({ connected, agentStatus }) => connected && !agentStatus?.paused);
  return ready
    .map(({ name }) => name)
    .filter((name) => {
      const watch = scheduling.watchOf(name);
      const node = watch?.fresh()?.nodes.get(name);
      return node ? isIdle(node) : !watch;
    });
}
