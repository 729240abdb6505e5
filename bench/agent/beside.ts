import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { mean, sampleStandardDeviation } from 'simple-statistics';
import type { WatchedAgent } from './watched-agent.ts';

const WINDOW_S = 0.5;
/** For a reading that is under way to end. */
const SETTLE_MS = 50;

export interface Slowdown {
  kind: string;
  /** The workload's time that one reading costs, and twice its standard error. */
  lostMs: number;
  errorMs: number;
  readingsPerS: number;
}

/**
 * A reading every 30 s is far below any workload's noise. So `agent` reads many times a second, and is stopped
 * in every other window, which gives the cost of one reading.
 */
export async function measureSlowdowns(
  agent: WatchedAgent,
  program: string,
  pairs: number,
): Promise<Slowdown[]> {
  const workload = spawn(program, { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface({ input: workload.stdout })[Symbol.asyncIterator]();
  await once(workload, 'spawn');

  async function rateOf(kind: string, signal: 'SIGSTOP' | 'SIGCONT'): Promise<number> {
    process.kill(agent.pid, signal);
    if (signal === 'SIGSTOP') await sleep(SETTLE_MS);
    workload.stdin.write(`${kind} ${WINDOW_S}\n`);
    const { value } = await lines.next();
    if (!value) throw new Error('The workload ended');
    return Number(value);
  }

  const slowdowns: Slowdown[] = [];
  for (const kind of ['compute', 'launch', 'allocation']) {
    await rateOf(kind, 'SIGSTOP');
    const before = agent.readings.length;
    const lost: number[] = [];
    for (let pair = 0; pair < pairs; pair++) {
      const beside = await rateOf(kind, 'SIGCONT');
      lost.push(1 - beside / (await rateOf(kind, 'SIGSTOP')));
    }
    const readingsPerS = (agent.readings.length - before) / (pairs * WINDOW_S);
    const toMs = 1000 / readingsPerS;
    const errorMs = ((2 * sampleStandardDeviation(lost)) / Math.sqrt(pairs)) * toMs;
    slowdowns.push({ kind, lostMs: mean(lost) * toMs, errorMs, readingsPerS });
  }
  process.kill(agent.pid, 'SIGCONT');
  workload.stdin.end();
  await once(workload, 'close');
  return slowdowns;
}
