import type { RateKernel } from '@gpuvitals/native';
import { compute, type KernelResult } from '@gpuvitals/probes';
import { defineRunner } from '../runner.ts';
import { measureEachGpu } from './each-gpu.ts';

const NEWER_THAN_AMPERE: readonly RateKernel[] = ['fp64-mma16', 'bf16-wgmma'];

export const computeRunner = defineRunner(compute, {
  run: (context) =>
    measureEachGpu(context, async ({ call }) => {
      const { smCount, kernels } = await call('listKernels', undefined);
      const isAllowed = (kernel: RateKernel): boolean =>
        context.params.instructions === 'newest' || !NEWER_THAN_AMPERE.includes(kernel);
      const results: KernelResult[] = [];
      for (const kernel of kernels.filter(isAllowed)) {
        results.push({ kernel, ...(await call('runKernel', { kernel, plant: context.plantErrors })) });
      }
      const starting = (pattern: RegExp): KernelResult[] =>
        results.filter(({ kernel }) => pattern.test(kernel));
      return { smCount, fp64: starting(/^fp64/), fp32: starting(/^fp32/), tensor: starting(/^(bf|fp)16/) };
    }),
});
