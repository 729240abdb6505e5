import { memory } from '@gpuvitals/probes';
import { defineRunner } from '../runner.ts';
import { measureEachGpu } from './each-gpu.ts';

/** Beside other work, which may need more memory at any moment. */
const MOST_PERCENT_WHEN_BUSY = 25;

export const memoryRunner = defineRunner(memory, {
  run: (context) =>
    measureEachGpu(context, async ({ gpu, call }) => {
      const percent = Math.min(context.params.percent, gpu.isBusy ? MOST_PERCENT_WHEN_BUSY : 100);
      let tested = await call('testMemory', { percent, seed: 0, plant: context.plantErrors });
      for (let seed = 1; seed < context.params.patterns && tested.errors === 0; seed++) {
        tested = await call('testMemory', { percent, seed });
      }
      return tested;
    }),
});
