import { DAY_MS } from '@gpuvitals/protocol';
import { type Board, createBoard } from './hardware.ts';
import { type Random, randomFor } from './random.ts';
import type { Change, Scenario, Slot, Speeds } from './scenario.ts';
import type { SimulatedJob, Workload } from './workload.ts';

/** A change with its times on the clock. */
export type DatedChange = Change & { fromMs: number; untilMs: number };

/** All that there is to know of one node. */
export interface NodeStory {
  name: string;
  scenario: Scenario;
  seed: number;
  startedAtMs: number;
  workload: Workload;
  boards: readonly Board[];
  changes: readonly DatedChange[];
}

export interface GpuState {
  index: number;
  slot: Slot;
  board: Board;
  speeds: Speeds;
  lanes: number;
  isLost?: boolean;
  isHot?: boolean;
  remap?: 'pending';
  leftBy?: SimulatedJob;
}

/** How a node is at one moment. Its readings and its probes' results both follow from this. */
export interface NodeState {
  story: NodeStory;
  timeMs: number;
  bootedAtMs: number;
  driver: string;
  gpus: GpuState[];
  job: SimulatedJob | undefined;
  networkSlowdown: number;
  coolantRiseCelsius?: number;
  isMpsMisplaced?: boolean;
}

/** How much of its clock a hot GPU keeps under load. */
export const HOT_CLOCK_SHARE = 0.78;

const FIRST_BOOT_MS = Date.UTC(2024, 0, 1);
/** These come with a reboot. */
const MAINTENANCE: readonly Change['kind'][] = ['driver', 'moved-gpu', 'narrow-pcie'];

function scale(gpu: GpuState, speeds: (keyof Speeds)[], factor: number): void {
  for (const speed of speeds) gpu.speeds[speed] *= factor;
}

function applyToGpu(gpu: GpuState, change: DatedChange, { story, timeMs }: NodeState): void {
  switch (change.kind) {
    case 'narrow-pcie':
      scale(gpu, ['h2d', 'd2h'], (1.015 * change.lanes) / gpu.lanes);
      gpu.lanes = change.lanes;
      break;
    case 'lost-gpu':
      gpu.isLost = true;
      break;
    case 'pending-remap':
      gpu.remap = 'pending';
      break;
    case 'hot-gpu':
      gpu.isHot = true;
      scale(gpu, ['fp64', 'fp32', 'tensor'], HOT_CLOCK_SHARE);
      break;
    case 'drift':
      scale(
        gpu,
        [change.speed],
        1 - change.loss * Math.min(2, (timeMs - change.fromMs) / (change.daysAgo * DAY_MS)),
      );
      break;
    case 'leftovers':
      gpu.leftBy = story.workload.jobBefore(story.name, change.fromMs);
      break;
    case 'moved-gpu':
      gpu.board = createBoard(story.scenario, story.seed, change.from.node, change.from.gpu);
      break;
  }
}

function apply(state: NodeState, change: DatedChange): void {
  if ('gpu' in change) applyToGpu(state.gpus[change.gpu] as GpuState, change, state);
  else if (change.kind === 'mps-not-attached') state.isMpsMisplaced = true;
  else if (change.kind === 'warm-coolant') state.coolantRiseCelsius = change.celsius;
  else if (change.kind === 'slow-network') state.networkSlowdown = change.factor;
  else if (change.kind === 'driver') {
    state.driver = change.version;
    for (const gpu of state.gpus) scale(gpu, ['launchSync', 'launchAsync'], change.launchFactor);
  }
}

export function stateAt(story: NodeStory, timeMs: number): NodeState {
  const { scenario, boards, workload, name } = story;
  const state: NodeState = {
    story,
    timeMs,
    bootedAtMs: Math.min(FIRST_BOOT_MS, timeMs - DAY_MS),
    driver: scenario.software.driver,
    gpus: boards.map((board, index) => ({
      index,
      slot: scenario.slots[index] as Slot,
      board,
      speeds: { ...board.speeds },
      lanes: scenario.gpu.pcieWidth,
    })),
    job: workload.jobAt(name, timeMs),
    networkSlowdown: 1,
  };
  for (const change of story.changes) {
    if (timeMs < change.fromMs) continue;
    const isOver = timeMs >= change.untilMs;
    if (!isOver) apply(state, change);
    if (isOver || MAINTENANCE.includes(change.kind)) {
      state.bootedAtMs = Math.max(state.bootedAtMs, isOver ? change.untilMs : change.fromMs);
    }
  }
  return state;
}

/** It follows the time since the fleet's start and not the clock, so that a seed gives the same noise on any day. */
export function noiseAt({ story, timeMs }: NodeState, ...keys: string[]): Random {
  return randomFor(story.seed, story.name, timeMs - story.startedAtMs, ...keys);
}
