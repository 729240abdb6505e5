import type { MpsClient, MpsParams, MpsResult, Slice, SweepParams, SweepResult } from '@gpuvitals/probes';
import { MPS_PIPE_DIRECTORY } from '../reading.ts';
import type { GpuState } from '../state.ts';
import { probedGpu, type Trial, toFourDigits } from './trial.ts';

const KERNEL_US = 16_000;
/** Without MPS, the driver gives each client this long in turn, and takes a moment to switch. */
const TURN_US = 2000;
const SWITCH_US = 150;

function slicesOf({ random }: Trial, client: number, clients: number, attached: boolean): Slice[] {
  if (attached) {
    const startUs = client === 0 ? 0 : Math.round(random.between(10, 90));
    return [[startUs, startUs + KERNEL_US]];
  }
  return Array.from({ length: KERNEL_US / TURN_US }, (_, turn) => {
    const startUs = (turn * clients + client) * (TURN_US + SWITCH_US);
    return [startUs, startUs + TURN_US];
  });
}

export function mpsResult(trial: Trial, { source, clients }: MpsParams): MpsResult {
  const inJob = source === 'job';
  const requested = !inJob || trial.isMpsRequested;
  const attached = requested && !(inJob && trial.state.isMpsMisplaced);
  const sms = trial.state.story.scenario.gpu.smCount;
  const clientOf = (client: number): MpsClient => ({
    attached,
    sms,
    slices: slicesOf(trial, client, clients, attached),
  });
  const sitesDaemon = {
    pid: 4100,
    user: 'root',
    pipeDirectory: attached ? MPS_PIPE_DIRECTORY : '/run/nvidia-mps',
  };
  return {
    source: inJob ? 'job' : 'private',
    requested,
    daemon: attached ? 'answering' : 'none',
    pipeDirectory: inJob ? MPS_PIPE_DIRECTORY : '/tmp/gpuvitals-mps',
    daemons: inJob && requested ? [sitesDaemon] : [],
    gpus: trial.gpus.map((gpu) => ({
      ...probedGpu(trial, gpu),
      clients: Array.from({ length: clients }, (_, client) => clientOf(client)),
    })),
  };
}

/** How much of the GPU one copy can use. */
const APPETITES: Record<string, number> = {
  'compute-bound': 0.95,
  'memory-bound': 0.55,
  'launch-bound': 0.18,
};
const OTHER_APPETITE = 0.35;

export function sweepResult(trial: Trial, { apps, percents, clients, gpu: index }: SweepParams): SweepResult {
  const gpu = trial.gpus.find((each) => each.index === index) ?? (trial.gpus[0] as GpuState);
  const cells = apps.flatMap((app) =>
    percents.flatMap((percent) =>
      clients.map((copies) => {
        const appetite = APPETITES[app] ?? OTHER_APPETITE;
        const share = Math.min(percent / 100, 1 / copies);
        // Copies that may all use the same SMs get in each other's way.
        const crowding = 1 + 0.025 * Math.max(0, (copies * percent) / 100 - 1);
        const runtimeS = 2 * Math.max(1, appetite / share) * crowding;
        const round = Array.from({ length: copies }, () =>
          toFourDigits(trial.random.around(runtimeS, 0.005)),
        );
        return { app, percent, clients: copies, roundsS: [round] };
      }),
    ),
  );
  return { gpu: probedGpu(trial, gpu), cells };
}
