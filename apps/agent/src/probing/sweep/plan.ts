import type { SweepApp } from '@gpuvitals/config';
import {
  isSweepWorkload,
  MAX_SWEEP_CELLS,
  SWEEP_WORKLOADS,
  type SweepParams,
  type SweepSetting,
} from '@gpuvitals/probes';
import { InputError } from '@gpuvitals/protocol';

const ascending = (numbers: readonly number[]): number[] => [...new Set(numbers)].sort((a, b) => a - b);

/** The cells in the order in which to run them: first one copy at 100%, which every gain needs, asked for or not. */
export function planSweep(params: SweepParams, commands: Record<string, SweepApp>): SweepSetting[] {
  const apps = [...new Set(params.apps)];
  const unknown = apps.find((app) => !isSweepWorkload(app) && !Object.hasOwn(commands, app));
  if (unknown) {
    const known = [...SWEEP_WORKLOADS, ...Object.keys(commands)].join(', ');
    throw new InputError(`This node has no app named ${unknown} to sweep. It has: ${known}`);
  }
  const percents = ascending([...params.percents, 100]).reverse();
  const settings = percents.flatMap((percent) => {
    const asked = params.percents.includes(percent) ? params.clients : [];
    const counts = ascending(percent === 100 ? [1, ...asked] : asked);
    return counts.flatMap((clients) => apps.map((app) => ({ app, percent, clients })));
  });
  if (settings.length <= MAX_SWEEP_CELLS) return settings;
  throw new InputError(
    `A sweep may have at most ${MAX_SWEEP_CELLS} cells, and this one has ${settings.length}`,
  );
}
