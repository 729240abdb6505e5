import type { GpuView } from './rule.ts';

export interface Rise {
  by: number;
  overS: number;
}

/**
 * Notes a counter's value, and gives its rise over the last `windowMs`, or since the last reading if that is longer.
 * A counter that fell has restarted, and is counted afresh.
 */
export function riseOf(
  name: string,
  value: number | undefined,
  { memory, timeMs }: GpuView,
  windowMs = 0,
): Rise | undefined {
  if (value === undefined) return undefined;
  const earlier = memory.counters[name] ?? [];
  const samples = value < (earlier.at(-1)?.[1] ?? 0) ? [] : earlier;
  while (samples.length > 1 && (samples[0]?.[0] ?? 0) < timeMs - windowMs) samples.shift();
  const [first] = samples;
  samples.push([timeMs, value]);
  memory.counters[name] = samples;
  return first && timeMs > first[0] ? { by: value - first[1], overS: (timeMs - first[0]) / 1000 } : undefined;
}
