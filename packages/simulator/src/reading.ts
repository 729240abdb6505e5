import {
  CLOCK_REASONS,
  DAY_MS,
  type GpuProcess,
  type GpuReading,
  HOUR_MS,
  isoTime,
  type MpsDaemon,
  type Reading,
} from '@gpuvitals/protocol';
import { type Random, randomFor } from './random.ts';
import { type GpuState, HOT_CLOCK_SHARE, type NodeState, noiseAt } from './state.ts';
import type { SimulatedJob } from './workload.ts';

export const MPS_PIPE_DIRECTORY = '/tmp/nvidia-mps';
const COOLANT_CELSIUS = 29;

function pidOf({ startMs }: SimulatedJob, offset: number): number {
  return 10_000 + (startMs % 50_000) + offset;
}

function processOf(job: SimulatedJob, index: number, memoryMiB: number): GpuProcess {
  const { id, user, name, startMs } = job;
  const pid = pidOf(job, 10 + index);
  return { pid, user, job: id, startedAt: isoTime(startMs + 5000), name, kind: 'compute', memoryMiB };
}

function mpsDaemonOf(job: SimulatedJob): MpsDaemon {
  const { id, user, startMs } = job;
  return {
    pid: pidOf(job, 0),
    user,
    job: id,
    startedAt: isoTime(startMs),
    pipeDirectory: MPS_PIPE_DIRECTORY,
  };
}

function clockReasons(load: number, isSlowed: boolean): number {
  if (isSlowed) return CLOCK_REASONS.softwareThermal;
  if (load === 0) return CLOCK_REASONS.idle;
  return load > 0.95 ? CLOCK_REASONS.softwarePowerCap : 0;
}

/** A GPU under a load from 0 to 1, without its processes. */
export function gpuReading(state: NodeState, gpu: GpuState, load: number, random: Random): GpuReading {
  const { index, slot, board, isLost, isHot = false, lanes, remap } = gpu;
  const model = state.story.scenario.gpu;
  if (isLost) return { index, uuid: board.uuid, pci: slot.pci, model: model.name, failure: 'lost' };

  const isSlowed = isHot && load > 0;
  const clockShare = isSlowed ? random.around(HOT_CLOCK_SHARE, 0.02) : 1;
  const dailySwing = Math.sin((2 * Math.PI * state.timeMs) / DAY_MS);
  const usualCelsius =
    COOLANT_CELSIUS +
    (state.coolantRiseCelsius ?? 0) +
    board.warmthCelsius +
    dailySwing +
    30 * load +
    (isHot ? 17 : 0);
  const tempCelsius = Math.round(
    random.around(isSlowed ? model.slowdownTempCelsius - 3.5 : usualCelsius, 0.008),
  );
  const loadWatts = (model.powerLimitWatts - model.idleWatts) * load * clockShare;
  const hoursUp = (state.timeMs - state.bootedAtMs) / HOUR_MS;
  return {
    index,
    uuid: board.uuid,
    pci: slot.pci,
    model: model.name,
    serial: board.serial,
    vbios: model.vbios,
    tempCelsius,
    memoryTempCelsius: tempCelsius + Math.round(2 + 6 * load),
    slowdownTempCelsius: model.slowdownTempCelsius,
    powerWatts: Math.round(10 * random.around(model.idleWatts + loadWatts, 0.01)) / 10,
    powerLimitWatts: model.powerLimitWatts,
    defaultPowerLimitWatts: model.powerLimitWatts,
    smClockMHz: load > 0 ? Math.round(model.maxSmClockMHz * clockShare) : model.idleSmClockMHz,
    maxSmClockMHz: model.maxSmClockMHz,
    memoryClockMHz: model.memoryClockMHz,
    utilizationPercent: Math.min(100, Math.round(115 * load)),
    memoryUsedMiB: 0,
    memoryTotalMiB: model.memoryMiB,
    performanceState: 0,
    clockReasons: clockReasons(load, isSlowed),
    ecc: { enabled: true, volatileCorrectable: remap ? 14 : 0, volatileUncorrectable: 0 },
    remappedRows: {
      correctable: remap ? 1 : 0,
      uncorrectable: 0,
      pending: remap === 'pending',
      failed: false,
    },
    recoveryAction: 0,
    pcie: {
      generation: model.pcieGeneration,
      width: lanes,
      maxGeneration: model.pcieGeneration,
      maxWidth: model.pcieWidth,
      replays: lanes < model.pcieWidth ? Math.floor(40 * hoursUp) : 0,
      atFullPower: true,
    },
    nvlink: { active: model.nvlinks, replayErrors: 0, recoveryErrors: 0, crcErrors: 0 },
    mig: { enabled: false },
    computeMode: 'default',
    persistence: true,
  };
}

function gpuAtWork(state: NodeState, gpu: GpuState, random: Random): GpuReading {
  const { job, story } = state;
  const reading = gpuReading(state, gpu, job ? Math.min(1, random.around(job.intensity, 0.025)) : 0, random);
  if (gpu.isLost) return reading;
  const processes: GpuProcess[] = [];
  if (job)
    processes.push(processOf(job, gpu.index, Math.round(0.8 * job.intensity * story.scenario.gpu.memoryMiB)));
  if (gpu.leftBy) processes.push(processOf(gpu.leftBy, gpu.index, 6120));
  reading.processes = processes;
  reading.memoryUsedMiB = processes.reduce((total, { memoryMiB = 0 }) => total + memoryMiB, 0);
  return reading;
}

export function bootIdOf({ story, bootedAtMs }: NodeState): string {
  return randomFor(story.seed, 'boot', story.name, bootedAtMs).hex(16);
}

export function readingOf(state: NodeState): Reading {
  const { story, timeMs, job, gpus } = state;
  const random = noiseAt(state, 'reading');
  const daemonJobs = [job?.mpsRequested ? job : undefined, ...gpus.map(({ leftBy }) => leftBy)];
  return {
    node: story.name,
    time: isoTime(timeMs),
    bootId: bootIdOf(state),
    uptimeS: Math.round((timeMs - state.bootedAtMs) / 1000),
    kernel: story.scenario.software.kernel,
    driver: state.driver,
    cuda: story.scenario.software.cuda,
    host: story.scenario.host,
    gpus: gpus.map((gpu) => gpuAtWork(state, gpu, random)),
    mpsDaemons: daemonJobs.filter((owner) => owner !== undefined).map(mpsDaemonOf),
  };
}
