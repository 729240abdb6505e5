import { gpuProblem, type MetricDefinition, TOOL_FINDINGS, TOOL_METRICS } from '@gpuvitals/probes';
import type { Measurement, ProbedGpu, Problem } from '@gpuvitals/protocol';
import { z } from 'zod';
import { measure, WHOLE_NODE } from '../tools/measure.ts';
import type { JsonKind } from './format.ts';

const idsSchema = z.union([z.string(), z.number()]).optional();
const warningSchema = z.union([
  z.string(),
  z.object({ warning: z.string() }).transform(({ warning }) => warning),
]);
const listOf = (item: z.ZodType<string>): z.ZodType<string[]> =>
  z
    .union([item, z.array(item)])
    .default([])
    .transform((all) => [all].flat());

// DCGM 2 names GPUs in `gpu_ids`, 3 in `gpu_id`, and 4 in `entity_id`.
const resultSchema = z.object({
  status: z.string(),
  gpu_ids: idsSchema,
  gpu_id: idsSchema,
  entity_id: idsSchema,
  entity_group: z.string().default('GPU'),
  info: listOf(z.string()),
  warnings: listOf(warningSchema),
});
type TestResult = z.infer<typeof resultSchema> & { name: string };

const testSchema = z.object({
  name: z.string(),
  results: z.array(resultSchema).default([]),
  test_summary: resultSchema.optional(),
});
const diagnosticSchema = z.object({
  test_categories: z.array(z.object({ tests: z.array(testSchema).default([]) })).default([]),
  runtime_error: z.string().optional(),
});
const documentSchema = z.object({
  'DCGM GPU Diagnostic': diagnosticSchema.optional(),
  'DCGM Diagnostic': diagnosticSchema.optional(),
});

const FIGURES: [pattern: RegExp, metric: MetricDefinition, unit: string][] = [
  [/Host to GPU bandwidth:\s*(\d+\.?\d*) GB\/s/, TOOL_METRICS.dcgmToDevice, 'GB/s'],
  [/GPU to Host bandwidth:\s*(\d+\.?\d*) GB\/s/, TOOL_METRICS.dcgmToHost, 'GB/s'],
  [/approximately (\d+\.?\d*) gigaflops/, TOOL_METRICS.dcgmCompute, 'GFLOP/s'],
];

const isBad = ({ status }: { status: string }): boolean => /^(fail|warn)/i.test(status);
const hasRun = (result: TestResult): boolean => isBad(result) || /^pass/i.test(result.status);

function gpusOf(result: TestResult): ProbedGpu[] {
  const ids =
    result.gpu_ids ?? result.gpu_id ?? (result.entity_group === 'GPU' ? result.entity_id : undefined);
  return (
    String(ids)
      .match(/\d+/g)
      ?.map((index) => ({ index: Number(index) })) ?? [WHOLE_NODE]
  );
}

function measurementsOf(result: TestResult): Measurement[] {
  const [gpu = WHOLE_NODE] = gpusOf(result);
  return FIGURES.flatMap(([pattern, metric, unit]) => {
    const [, value] = pattern.exec(result.info.join(' ')) ?? [];
    return value ? [measure(gpu, metric, Number(value), unit)] : [];
  });
}

function problemsOf(result: TestResult): Problem[] {
  const verdict = /^fail/i.test(result.status) ? 'fail' : 'warn';
  const message = `DCGM's ${result.name} test ${verdict}s. ${result.warnings.join(' ')}`
    .trim()
    .slice(0, 4096);
  return gpusOf(result).map((gpu) =>
    gpuProblem(gpu, TOOL_FINDINGS.dcgmFailed, { verdict, subject: result.name, message }),
  );
}

export const dcgmDiag: JsonKind = {
  title: 'dcgmi diag JSON',
  mark: /"DCGM (?:GPU )?Diagnostic"/,
  read(document, origin, evidence): void {
    const { data, error } = documentSchema.safeParse(document);
    if (error) {
      evidence.error(`${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}`, origin.line);
      return;
    }
    const diagnostic = data['DCGM GPU Diagnostic'] ?? data['DCGM Diagnostic'];
    const tests = diagnostic?.test_categories.flatMap((category) => category.tests) ?? [];
    const results = tests.flatMap(({ name, results: own, test_summary: summary }) => {
      // A failure that belongs to no GPU shows only in the summary.
      const isSummaryNeeded = summary && (own.length === 0 || (isBad(summary) && !own.some(isBad)));
      return (isSummaryNeeded ? [...own, summary] : own).map((result) => ({ ...result, name }));
    });
    const ran = results.filter(hasRun);
    const skipped = new Set(results.filter((result) => !hasRun(result)).map(({ name }) => name));
    if (skipped.size > 0) evidence.note(`DCGM skipped ${[...skipped].join(', ').slice(0, 500)}`);
    const reason =
      diagnostic?.runtime_error?.slice(0, 4096) ?? (ran.length === 0 ? 'DCGM ran no test.' : undefined);
    const indexes = new Set(ran.flatMap(gpusOf).flatMap(({ index }) => index ?? []));
    evidence.addRun(origin, {
      probe: 'dcgm-diag',
      ...(reason && { outcome: 'error', reason }),
      gpus: [...indexes].map((index) => ({ index })),
      measurements: results.flatMap(measurementsOf),
      problems: results.filter(isBad).flatMap(problemsOf),
      result: {
        tests: results.map((each) => ({ name: each.name, gpu: gpusOf(each)[0]?.index, status: each.status })),
      },
    });
  },
};
