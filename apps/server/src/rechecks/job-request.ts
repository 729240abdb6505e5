import { type Config, installPath } from '@gpuvitals/config';
import { findProbe, planProbe } from '@gpuvitals/probes';
import type { ProbeOrder } from '@gpuvitals/protocol';
import { JOB_NAME, type SchedulerNode } from '@gpuvitals/scheduler';
import type { ProbeJob } from '../scheduler/watch.ts';
import type { Target } from './store.ts';

function plannedS({ id, params }: ProbeOrder, config: Config): number {
  const probe = findProbe(id);
  return probe?.plannedS?.(planProbe(probe, config.probes, params).params) ?? 0;
}

/** Other users can read a job's command, so it holds no secret: results travel through the spool. */
export function jobRequestOf(
  target: Target,
  nodes: SchedulerNode[],
  spool: string,
  config: Config,
): ProbeJob {
  const { agentCommand = [installPath('bin/gpuvitals-agent')], agentConfig } = config.scheduler.job;
  const { recheck, node, owed: probes } = target;
  const mps = recheck.siteMps === 'on';
  const params = probes
    .filter((order) => Object.keys(order.params).length > 0)
    .map((order) => [order.id, order.params]);
  const command = [
    agentCommand,
    ['check', '--spool', spool, '--recheck', recheck.id, '--name', node],
    agentConfig ? ['--config', agentConfig] : [],
    params.length > 0 ? ['--params', JSON.stringify(Object.fromEntries(params))] : [],
    mps ? ['--mps-requested'] : [],
    probes.map(({ id }) => id),
  ].flat();
  const walltimeS = probes.reduce(
    (sum, order) => sum + plannedS(order, config),
    60 * config.scheduler.job.walltimeMinutes,
  );
  const { lowPriority } = recheck;
  return { name: JOB_NAME, nodes, command, walltimeS, mps, lowPriority, recheck: recheck.id, probes };
}
