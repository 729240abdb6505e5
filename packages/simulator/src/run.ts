import { findProbe, interpretResult, planProbe } from '@gpuvitals/probes';
import { isoTime, messageOf, type ProbeOrder, type Run } from '@gpuvitals/protocol';
import { gpuReading } from './reading.ts';
import {
  affinityResult,
  bandwidthResult,
  burnResult,
  computeResult,
  integrityResult,
  launchLatencyResult,
  memoryResult,
  sustainedResult,
} from './results/gpu.ts';
import { pingpongResult } from './results/mpi.ts';
import { mpsResult, sweepResult } from './results/mps.ts';
import { probedGpu, type Trial } from './results/trial.ts';
import { type NodeState, noiseAt } from './state.ts';

const RESULTS: Record<string, (trial: Trial, params: never) => unknown> = {
  'launch-latency': launchLatencyResult,
  bandwidth: bandwidthResult,
  compute: computeResult,
  integrity: integrityResult,
  sustained: sustainedResult,
  memory: memoryResult,
  affinity: affinityResult,
  burn: burnResult,
  mps: mpsResult,
  'mps-sweep': sweepResult,
  'mpi-pingpong': pingpongResult,
};

/** Whom a run is for. */
export interface RunOrigin {
  recheck?: string;
  job?: string;
}

type Ending = Pick<Run, 'outcome' | 'gpus' | 'setup' | 'measurements' | 'problems'> & Partial<Run>;

function notDone(outcome: 'skipped' | 'error', reason: string): Ending {
  return { outcome, reason, gpus: [], setup: {}, measurements: [], problems: [] };
}

function perform(trial: Trial, { id, params: given }: ProbeOrder): Ending {
  // These two stand for the job that a scheduler would have started, and are no probe's parameters.
  const { peer: _peer, requested: _requested, ...ordered } = given;
  const probe = findProbe(id);
  const makeResult = RESULTS[id];
  if (!probe) return notDone('skipped', `The simulator has no probe named ${id}`);
  // The rest of its suite can then still pass.
  if (!makeResult) return { ...notDone('skipped', `The probe ${id} is not simulated`), notApplicable: true };
  const { params, changed } = planProbe(probe, {}, ordered);
  const interpreted = interpretResult(probe, makeResult(trial, params as never));
  const { state, gpus, random } = trial;
  const { cuda, mpi } = state.story.scenario.software;
  if (id === 'mpi-pingpong') return { outcome: 'done', gpus: [], setup: { mpi, ...changed }, ...interpreted };
  return {
    outcome: 'done',
    gpus: gpus.map((gpu) => probedGpu(trial, gpu)),
    setup: { driver: state.driver, cuda, ...changed },
    // They are there to explain a slow result, and would triple the size of every other.
    conditions: state.story.changes.some((change) => 'gpu' in change)
      ? gpus.map((gpu) => gpuReading(state, gpu, 0.9, random))
      : undefined,
    ...interpreted,
  };
}

/** A made-up raw result, which the probe's own functions turn into measurements and problems. */
export function runOf(state: NodeState, order: ProbeOrder, origin: RunOrigin, peer?: NodeState): Run {
  const { story, timeMs } = state;
  const random = noiseAt(state, 'run', order.id, peer?.story.name ?? '');
  const gpus = state.gpus.filter(({ isLost }) => !isLost);
  const trial = { state, gpus, peer, isMpsRequested: order.params.requested !== false, random };
  let ending: Ending;
  try {
    ending = perform(trial, order);
  } catch (error) {
    ending = notDone('error', messageOf(error));
  }
  return {
    id: `sim-${timeMs}-${story.name}-${random.hex(8)}`,
    probe: order.id,
    node: story.name,
    time: isoTime(timeMs),
    durationMs: Math.round(random.between(400, 900)),
    recheck: origin.recheck ?? null,
    job: origin.job,
    simulated: true,
    ...ending,
  };
}
