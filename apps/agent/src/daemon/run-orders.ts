import type { Config } from '@gpuvitals/config';
import type { RunProbesOptions } from '../probing/run-probes.ts';

export type RunOrders = (
  options: Required<Pick<RunProbesOptions, 'probes' | 'recheck' | 'signal' | 'onStart' | 'onRun'>>,
) => Promise<void>;

/** Runs probes for the agent. One that was stopped gives no run, as it is to be run again. */
export function createRunOrders(config: Config, node: string): RunOrders {
  return async ({ onRun, ...options }) => {
    // Under a scheduler, most agents never need this code.
    const { runProbes } = await import('../probing/run-probes.ts');
    await runProbes({
      ...options,
      config,
      node,
      onRun: async (run) => {
        const wasStopped = options.signal.aborted && run.outcome !== 'done';
        if (!wasStopped || run.problems.length > 0) await onRun(run);
      },
    });
  };
}
