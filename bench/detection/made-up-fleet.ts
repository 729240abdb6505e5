import type { Sample } from '@gpuvitals/analysis';
import { DAY_MS, MINUTE_MS } from '@gpuvitals/protocol';
import { randomLcg, randomNormal } from 'd3-random';

export interface FleetOptions {
  seed: number;
  days: number;
  nodes?: number;
  /** The scale of the run-to-run noise, which follows Student's t with 3 degrees of freedom. */
  noise: number;
  /** The share of results that are 5% to 30% slow, once. */
  blipShare: number;
  /** It costs 4% and reaches a third of the nodes a day. `isNamed` says whether the results tell of it. */
  update?: { day: number; isNamed: boolean };
  /** By how much a GPU's run time is multiplied on a day. */
  fault?: (position: number, day: number) => number;
}

const GPUS_PER_NODE = 4;
const GPU_SPREAD = 0.02;
const UPDATE_COST = 1.04;
const START_MS = Date.UTC(2025, 0, 1);

export const uuidOf = (position: number): string => `GPU-${position}`;

/** A day's run times for each day, the nodes one minute apart. */
export function makeFleet({
  seed,
  days,
  nodes = 82,
  noise,
  blipShare,
  update,
  fault,
}: FleetOptions): Sample[][] {
  const random = randomLcg(seed);
  const normal = randomNormal.source(random)();
  const studentT = (): number => normal() / Math.sqrt((normal() ** 2 + normal() ** 2 + normal() ** 2) / 3);
  const usual = Array.from({ length: nodes * GPUS_PER_NODE }, () => 2.4 * Math.exp(GPU_SPREAD * normal()));
  const [oldSetup, newSetup] = [{ driver: '570.86' }, { driver: '580.65' }];

  return Array.from({ length: days }, (_, day) =>
    usual.map((seconds, position): Sample => {
      const node = Math.floor(position / GPUS_PER_NODE);
      const isUpdated = update !== undefined && day >= update.day + Math.floor((3 * node) / nodes);
      const blip = random() < blipShare ? 1.05 + 0.25 * random() : 1;
      const factor = blip * (isUpdated ? UPDATE_COST : 1) * (fault?.(position, day) ?? 1);
      return {
        node: `sim${node}`,
        gpu: position % GPUS_PER_NODE,
        uuid: uuidOf(position),
        metric: 'gemm.time',
        value: seconds * factor * Math.exp(noise * studentT()),
        unit: 's',
        labels: {},
        timeMs: START_MS + day * DAY_MS + node * MINUTE_MS,
        run: `${node}-${day}`,
        setup: isUpdated && update.isNamed ? newSetup : oldSetup,
        simulated: true,
      };
    }),
  );
}
