import { launchLatency } from '@gpuvitals/probes';
import { defineRunner } from '../runner.ts';
import { measureEachGpu } from './each-gpu.ts';

export const launchLatencyRunner = defineRunner(launchLatency, {
  run: (context) =>
    measureEachGpu(context, ({ call, inTurn }) => inTurn(() => call('timeLaunches', context.params))),
});
