import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '@gpuvitals/config';
import type { Reading } from '@gpuvitals/protocol';
import { openNvml, readNode } from '../monitor/read-node.ts';
import { type BatchDaemon, findBatchDaemon } from './batch-daemon.ts';
import { createNewWorkFinder, occupancyOf } from './occupancy.ts';
import { NO_SCHEDULER, type Obstacle, obstacleOf } from './permission.ts';

const POLL_MS = 500;

export interface GateOptions {
  config: Config;
  node: string;
  isPaused: () => boolean;
  serverScheduler: () => string | undefined;
}

export interface Request {
  hasLease: () => boolean;
  /** Wait for every GPU, and not only for one. */
  wantsAllGpus: boolean;
}

/** The reason with which probes are stopped for the sake of someone's work. */
export class GaveWay extends Error {}

export interface Pass {
  /** Runs probes under a signal that is aborted as soon as they may no longer run. */
  use: (stop: AbortSignal, probes: (signal: AbortSignal) => Promise<unknown>) => Promise<AbortSignal>;
}

/** Decides whether the agent may start probes, and whether they may go on. */
export class Gate {
  /** Probes are running. */
  isInUse = false;

  constructor(private readonly options: GateOptions) {}

  async admit(request: Request): Promise<Obstacle | Pass> {
    const { config, node, serverScheduler } = this.options;
    const batchDaemon = findBatchDaemon(serverScheduler() === NO_SCHEDULER ? config.agent.batchDaemons : []);
    const findObstacle = (): Obstacle | undefined => this.obstacle(request, batchDaemon);
    const obstacle = findObstacle();
    if (obstacle) return obstacle;
    const start = await readNode({ node, depth: 'occupancy' });
    const { users, hasFreeGpu } = occupancyOf(start);
    if (users && (request.wantsAllGpus || !hasFreeGpu)) return { state: 'waiting', detail: users };
    return { use: (stop, probes) => this.guard(findObstacle, start, stop, probes) };
  }

  private obstacle({ hasLease }: Request, batchDaemon: BatchDaemon): Obstacle | undefined {
    const { config, isPaused, serverScheduler } = this.options;
    return obstacleOf({
      paused: isPaused(),
      serverScheduler: serverScheduler(),
      localScheduler: config.scheduler.kind,
      batchDaemon,
      hasLease: hasLease(),
    });
  }

  private async guard(
    findObstacle: () => Obstacle | undefined,
    start: Reading,
    stop: AbortSignal,
    probes: (signal: AbortSignal) => Promise<unknown>,
  ): Promise<AbortSignal> {
    const [interrupt, finished] = [new AbortController(), new AbortController()];
    const signal = AbortSignal.any([stop, interrupt.signal]);
    const stopAtObstacle = (): void => {
      const obstacle = findObstacle();
      if (obstacle) interrupt.abort(new Error(obstacle.detail));
    };
    // A slow driver or disk may have used up the lease since the pass was given.
    stopAtObstacle();
    // Apart from the watch for work, since a driver that hangs must not prolong a lease.
    const timer = setInterval(stopAtObstacle, POLL_MS);
    let nvml = start.gpus.length > 0 ? openNvml() : undefined;
    const findNewWork = createNewWorkFinder(start);
    const watch = async (): Promise<void> => {
      while (nvml && !finished.signal.aborted) {
        // A session whose process has died would show no work for as long as the probes run.
        if (nvml.hasEnded()) nvml = openNvml();
        const work = findNewWork(await nvml.read({ node: this.options.node, depth: 'occupancy' }));
        if (work) return interrupt.abort(new GaveWay(work));
        await sleep(POLL_MS);
      }
    };
    void watch();
    this.isInUse = true;
    try {
      await probes(signal);
      return signal;
    } finally {
      this.isInUse = false;
      finished.abort();
      clearInterval(timer);
      await nvml?.close();
    }
  }
}
