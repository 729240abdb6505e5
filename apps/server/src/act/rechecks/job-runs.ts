import { join } from 'node:path';
import { type JobPlacement, messageOf } from '@gpuvitals/protocol';
import { isEmpty, type SchedulerJob, type SchedulerNode } from '@gpuvitals/scheduler';
import type { Needs } from '../../base/core/core.ts';
import type { Snapshot, Watch } from '../../receive/scheduler/watch.ts';
import type { SiteChecks } from '../../receive/site-checks/site-checks.ts';
import type { Nodes } from '../../store/nodes/store.ts';
import { AGENT_AWAY } from './direct.ts';
import { jobRequestOf } from './job-request.ts';
import { keyOf, type Progress, type Target, waiting } from './store.ts';

const MOST_SUBMISSIONS = 3;
/** After a job's end, its runs still have to cross the spool, which may be on a shared file system. */
const DELIVERY_POLLS = 6;
const SHORTEST_DELIVERY_MS = 10_000;

/** What was last heard about a target's job. The scheduler is asked at most once a poll. */
interface LastJobState {
  poll: Snapshot;
  job?: SchedulerJob;
  trouble?: string;
  submissions?: number;
  /** Since when the job has been over with the agent there to deliver. */
  deliverableSinceMs?: number;
}

/** Probes that run in a scheduler's job. */
export interface JobRuns {
  submit(
    target: Target,
    watch: Watch,
    poll: Snapshot,
    nodes: SchedulerNode[],
    forced: boolean,
  ): Promise<Progress>;
  /** `done` means that the job is over and that no more runs will come. */
  follow(target: Target, watch: Watch, poll: Snapshot): Promise<Progress>;
  forget(target: Target): void;
}

export const LEFT_NO_RESULT = 'left no result';

function describeLoss(id: string, job: SchedulerJob | undefined): string {
  const ending = [job?.exitCode !== undefined && `exit code ${job.exitCode}`, job?.note].filter(Boolean);
  const how = ending.length > 0 ? ` (${ending.join('; ')})` : '';
  return `Job ${id} ended${how} and ${LEFT_NO_RESULT}. Check scheduler.job.agentCommand, and that the job's account can write to the agent's spool`;
}

function describeRefusal(id: string): string {
  return `The node refused to start job ${id}, and the log of its MoM says why. PBS's cgroups hook refuses every job that asks for a GPU while "devices" is off in its configuration`;
}

export function createJobRuns({
  config,
  nodes,
  siteChecks,
}: Needs<{ nodes: Nodes; siteChecks: SiteChecks }>): JobRuns {
  const lastJobStates = new Map<string, LastJobState>();
  const deliveryMs = Math.max(SHORTEST_DELIVERY_MS, DELIVERY_POLLS * config.scheduler.pollS * 1000);

  function spoolOf(node: string): string | undefined {
    const state = nodes.find(node);
    const configured = config.agent.state && join(config.agent.state, node, 'spool');
    return state?.simulated ? 'simulated' : (state?.spoolDirectory ?? configured);
  }

  /** Nothing checks a forced job against what else runs, so the nodes are read once more just before. */
  async function force(id: string, watch: Watch, wanted: readonly SchedulerNode[]): Promise<void> {
    try {
      await watch.refresh();
      const now = wanted.map(({ name }) => watch.fresh()?.nodes.get(name));
      if (!now.every((node) => node?.offline && isEmpty(node))) throw new Error('The node has changed state');
      await watch.scheduler.forceRun?.(id, wanted);
    } catch (error) {
      await watch.scheduler.cancel(id);
      throw error;
    }
  }

  async function readJobState(
    target: Target,
    id: string,
    watch: Watch,
    poll: Snapshot,
  ): Promise<LastJobState> {
    const last = lastJobStates.get(keyOf(target));
    if (last?.poll === poll) return last;
    const lastState: LastJobState = { ...last, poll, trouble: undefined };
    try {
      if (last?.job?.state !== 'finished') lastState.job = await watch.scheduler.job(id);
    } catch (error) {
      lastState.trouble = messageOf(error);
    }
    lastJobStates.set(keyOf(target), lastState);
    return lastState;
  }

  function awaitDelivery({ node }: Target, id: string, lastState: LastJobState): Progress {
    const { connected, agentStatus } = nodes.find(node) ?? {};
    if (!connected || agentStatus?.paused || lastState.deliverableSinceMs === undefined) {
      lastState.deliverableSinceMs = Date.now();
    }
    if (!connected) return waiting(`Job ${id} has ended. ${AGENT_AWAY} and deliver its results`);
    const isLost = Date.now() - lastState.deliverableSinceMs > deliveryMs;
    if (isLost) return { state: 'done', detail: describeLoss(id, lastState.job), isLost };
    return { state: 'running', detail: `Job ${id} has ended; waiting for its results` };
  }

  return {
    async submit(target, watch, poll, wanted, forced): Promise<Progress> {
      const spool = spoolOf(target.node);
      if (!spool) return waiting(`${AGENT_AWAY} and say where a job leaves its results`);
      const paused = wanted.find(({ name }) => nodes.find(name)?.agentStatus?.paused);
      if (paused) return waiting(`Waiting for "gpuvitals-agent resume" on ${paused.name}`);
      const last = lastJobStates.get(keyOf(target));
      if (last?.trouble && last.poll.readAtMs + config.scheduler.pollS * 1000 > poll.readAtMs) {
        return waiting(target.detail);
      }
      try {
        const job = await watch.scheduler.submit(
          jobRequestOf(target, wanted, spool, config, siteChecks.offerOf(target.node)),
        );
        if (forced) await force(job, watch, wanted);
        lastJobStates.delete(keyOf(target));
        return { ...waiting(`Submitted as job ${job}`), job, startedAt: new Date() };
      } catch (error) {
        const trouble = `The scheduler did not take the job: ${messageOf(error)}`;
        const submissions = (last?.submissions ?? 0) + 1;
        lastJobStates.set(keyOf(target), { poll, trouble, submissions });
        return { state: submissions < MOST_SUBMISSIONS ? 'waiting' : 'refused', detail: trouble };
      }
    },

    async follow(target, watch, poll): Promise<Progress> {
      const id = target.job ?? '';
      const running: Progress = { state: 'running', detail: `Running in job ${id}` };
      const holders = poll.nodes.get(target.node)?.jobs ?? [];
      if (holders.includes(id)) return running;
      const lastState = await readJobState(target, id, watch, poll);
      const { job, trouble } = lastState;
      if (trouble) return waiting(`Job ${id} cannot be read. ${trouble}`);
      // Its exit code is the probes' verdict, not a failure of the job: only its runs count.
      if (!job || job.state === 'finished') return awaitDelivery(target, id, lastState);
      lastState.deliverableSinceMs = undefined;
      if (job.state === 'running') return running;
      if (job.isRefusedByNode) return { state: 'refused', detail: describeRefusal(id) };
      const behind = holders.length > 0 ? ` behind ${holders.slice(0, 5).join(', ')}` : '';
      const isShutOut =
        poll.nodes.get(target.node)?.reserved &&
        !(target.recheck.placement as JobPlacement | null)?.reservation;
      const advice = isShutOut
        ? '. If a reservation holds the node, cancel this recheck and ask for one in that reservation'
        : '';
      return {
        ...waiting(`Job ${id} is queued${behind}${job.note ? `: ${job.note.trim()}` : ''}${advice}`),
        isQueued: true,
      };
    },

    forget: (target) => void lastJobStates.delete(keyOf(target)),
  };
}
