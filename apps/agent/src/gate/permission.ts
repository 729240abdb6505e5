import type { BatchDaemon } from './batch-daemon.ts';

export const NO_SCHEDULER = 'none';

/** Why probes may not run now. `waiting` passes by itself; `refused` needs a person. */
export interface Obstacle {
  state: 'waiting' | 'refused';
  detail: string;
}

export interface Circumstances {
  paused: boolean;
  /** As the server last said. Undefined until it has. */
  serverScheduler: string | undefined;
  /** As this node's own configuration says. */
  localScheduler: string;
  batchDaemon: BatchDaemon;
  hasLease: boolean;
}

const waiting = (detail: string): Obstacle => ({ state: 'waiting', detail });
const refused = (detail: string): Obstacle => ({ state: 'refused', detail });

/** Whether a job may own this node's GPUs. One that it owns can be idle, so the process list cannot say. */
export function obstacleOf(now: Circumstances): Obstacle | undefined {
  if (now.paused) return waiting('The agent is paused: run "gpuvitals-agent resume" on the node');
  if (now.serverScheduler === undefined)
    return waiting('The server has not yet said whether there is a scheduler');
  if (now.serverScheduler !== NO_SCHEDULER) {
    return now.hasLease
      ? undefined
      : waiting(`Waiting for the server's word that ${now.serverScheduler} keeps jobs off this node`);
  }
  const mend = "Set scheduler.kind in the server's configuration";
  if (now.localScheduler !== NO_SCHEDULER) {
    return refused(
      `This node is configured for ${now.localScheduler}, but the server for no scheduler. ${mend}`,
    );
  }
  if (now.batchDaemon.state === 'running') {
    return refused(
      `${now.batchDaemon.name} runs on this node, so a job may own its GPUs, but no scheduler is configured. ${mend}`,
    );
  }
  if (now.batchDaemon.state === 'unseen') {
    return refused(
      `/proc hides other users' processes, so a scheduler may run here unseen. ${mend}, or agent.batchDaemons to [] if there is none`,
    );
  }
  return undefined;
}
