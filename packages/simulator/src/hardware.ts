import { randomFor } from './random.ts';
import type { Scenario, Speeds } from './scenario.ts';

/** One physical GPU, with the small ways in which it differs from others of its model. */
export interface Board {
  uuid: string;
  serial: string;
  /** How much warmer it runs than most. */
  warmthCelsius: number;
  speeds: Speeds;
}

/** Standard deviations, as shares: between boards, and again between two runs on one board. */
export const SPEED_SPREADS: Speeds = {
  launchSync: 0.01,
  launchAsync: 0.01,
  h2d: 0.003,
  d2h: 0.003,
  device: 0.002,
  peer: 0.002,
  fp64: 0.002,
  fp32: 0.002,
  tensor: 0.004,
};

/** The board that was first put in this slot. */
export function createBoard({ gpu }: Scenario, seed: number, node: string, index: number): Board {
  const random = randomFor(seed, 'board', node, index);
  const speeds = { ...gpu.speeds };
  for (const speed of Object.keys(speeds) as (keyof Speeds)[]) {
    speeds[speed] = random.around(speeds[speed], SPEED_SPREADS[speed]);
  }
  // A generator has 32 bits of state, which a large fleet's UUIDs would share now and then.
  const tail = randomFor(index, node, seed).hex(12);
  return {
    uuid: `GPU-${[8, 4, 4, 4].map((digits) => random.hex(digits)).join('-')}-${tail}`,
    serial: `SIM${Math.floor(random.between(1e9, 1e10))}`,
    warmthCelsius: random.between(-3, 3),
    speeds,
  };
}
