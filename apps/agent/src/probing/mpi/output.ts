import type { TimedSize } from '@gpuvitals/probes';

/** What the ping-pong program printed. A part that it never got to is absent. */
export interface PingpongOutput {
  error?: string;
  skipped?: string;
  library?: string;
  /** By rank. */
  nodes: string[];
  sharesCpu: boolean;
  clockResolutionS?: number;
  passes: TimedSize[][];
  badBytes: number;
}

/** Our lines stand among those of the launcher, which may also put a rank's number before them. */
export function readPingpongOutput(stdout: string): PingpongOutput {
  const lines = [...stdout.matchAll(/\bgpuvitals ([a-z-]+) (.*)/g)];
  const valuesOf = (key: string): string[] =>
    lines.filter((line) => line[1] === key).map(([, , value = '']) => value.trim().replace(/\s+/g, ' '));
  const passes: TimedSize[][] = [];
  let badBytes = 0;
  for (const line of valuesOf('time')) {
    const [pass = 1, bytes = 0, timeUs = 0, changedBytes = 0] = line.split(' ').map(Number);
    passes[pass - 1] = [...(passes[pass - 1] ?? []), { bytes, timeUs }];
    badBytes += changedBytes;
  }
  return {
    error: valuesOf('error')[0],
    skipped: valuesOf('skipped')[0],
    library: valuesOf('library')[0],
    nodes: valuesOf('nodes')[0]?.split(' ') ?? [],
    sharesCpu: valuesOf('shares-cpu')[0] === '1',
    clockResolutionS: valuesOf('tick').map(Number)[0],
    passes,
    badBytes,
  };
}
