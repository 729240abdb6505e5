import { type BurnResult, type BurnSample, burn } from '@gpuvitals/probes';
import { defineRunner, type ProbeContext } from '../runner.ts';
import { type GpuWork, measureEachGpu } from './each-gpu.ts';

const MOST_SAMPLES = 240;
/** One call's length, and so the longest that a stop must wait. */
const SLICE_MS = 250;

const mean = (values: readonly number[]): number => values.reduce((sum, each) => sum + each) / values.length;

async function load(
  { params, plantErrors: plant, readConditions }: ProbeContext<{ durationS: number }>,
  { gpu, call }: GpuWork,
): Promise<Omit<BurnResult['gpus'][number], 'gpu'>> {
  const { kernels } = await call('listKernels', undefined);
  const kernel = kernels.at(-1) ?? 'fp32-fma';
  const slices = Math.ceil((params.durationS * 1000) / SLICE_MS);
  const slicesPerSample = Math.max(2, Math.ceil(slices / MOST_SAMPLES));
  const startMs = performance.now();
  const elapsedS = (): number => Math.round(performance.now() - startMs) / 1000;
  const samples: BurnSample[] = [];
  const wrongSms = new Set<number>();
  let smsReached = 0;

  async function runSlices(): Promise<number> {
    const rates: number[] = [];
    do {
      const slice = await call('runKernel', { kernel, durationMs: SLICE_MS, plant });
      rates.push(slice.tflops);
      smsReached = slice.smsReached;
      for (const sm of slice.wrongSms) wrongSms.add(sm);
    } while (rates.length < slicesPerSample && elapsedS() < params.durationS);
    return mean(rates);
  }

  // A wrong answer ends the load, so that a crash or a stop cannot lose it.
  while (elapsedS() < params.durationS && wrongSms.size === 0) {
    // Read while the kernels run, so that the clocks and the power are those under load.
    const [tflops, { gpus }] = await Promise.all([runSlices(), readConditions()]);
    const { smClockMHz, powerWatts, tempCelsius, clockReasons } =
      gpus.find(({ index }) => index === gpu.index) ?? {};
    samples.push({ elapsedS: elapsedS(), tflops, smClockMHz, powerWatts, tempCelsius, clockReasons });
  }
  const tflops = mean(samples.slice(Math.floor(samples.length / 2)).map((sample) => sample.tflops));
  return { kernel, tflops, smsReached, wrongSms: [...wrongSms], samples };
}

export const burnRunner = defineRunner(burn, {
  run: (context) => measureEachGpu(context, (work) => load(context, work)),
});
