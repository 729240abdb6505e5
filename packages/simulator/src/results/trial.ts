import type { ProbedGpu } from '@gpuvitals/protocol';
import { SPEED_SPREADS } from '../hardware.ts';
import type { Random } from '../random.ts';
import type { Speeds } from '../scenario.ts';
import type { GpuState, NodeState } from '../state.ts';

/** What a probe's made-up result is made from. */
export interface Trial {
  state: NodeState;
  /** Those that answer. */
  gpus: GpuState[];
  /** The other end of a ping-pong between nodes. */
  peer: NodeState | undefined;
  /** The job that it runs in asked for MPS. */
  isMpsRequested: boolean;
  random: Random;
}

export function probedGpu({ state }: Trial, { index, board, slot }: GpuState): ProbedGpu {
  return { index, uuid: board.uuid, model: state.story.scenario.gpu.name, pci: slot.pci };
}

export function toFourDigits(value: number): number {
  return Number(value.toPrecision(4));
}

export function measure({ random }: Trial, { speeds }: GpuState, speed: keyof Speeds): number {
  return toFourDigits(random.around(speeds[speed], SPEED_SPREADS[speed]));
}
