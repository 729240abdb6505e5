import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { listProcesses } from '../../apps/agent/src/process-stat.ts';

export interface Footprint {
  /** Proportional set size, by process. */
  pssMB: { name: string; value: number }[];
  cpuS: number;
}

const CLOCK_TICKS_PER_S = 100;

const readProc = (pid: number, file: string): string => readFileSync(`/proc/${pid}/${file}`, 'utf8');

/** A process's own time, its ended threads' and its ended children's. */
function cpuSOf(pid: number): number {
  const stat = readProc(pid, 'stat');
  const ticks = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ')
    .slice(11, 15);
  return ticks.reduce((sum, each) => sum + Number(each), 0) / CLOCK_TICKS_PER_S;
}

export async function footprintOf(agent: number): Promise<Footprint> {
  const pids = [
    agent,
    ...listProcesses()
      .filter(({ parent }) => parent === agent)
      .map(({ pid }) => pid),
  ];
  return {
    pssMB: pids.map((pid) => ({
      name: readProc(pid, 'comm').trim(),
      value: (Number(/^Pss:\s+(\d+)/m.exec(readProc(pid, 'smaps_rollup'))?.[1]) * 1024) / 1e6,
    })),
    cpuS: pids.reduce((sum, pid) => sum + cpuSOf(pid), 0),
  };
}

/** The memory in use on all GPUs, as nvidia-smi sees it. */
export function gpuMemoryMiB(): number {
  const lines = execFileSync('nvidia-smi', ['--query-gpu=memory.used', '--format=csv,noheader,nounits'], {
    encoding: 'utf8',
  });
  return lines
    .trim()
    .split('\n')
    .reduce((sum, line) => sum + Number(line), 0);
}
