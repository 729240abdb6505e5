import { gpuName, gpuProblem, TOOL_FINDINGS, TOOL_METRICS } from '@gpuvitals/probes';
import type { Labels } from '@gpuvitals/protocol';
import type { Evidence, Origin } from '../read/evidence.ts';
import { anyOf, type Format, type LineReader } from '../read/format.ts';
import { measure } from './measure.ts';

const PROGRESS = /^\s*[\d.]+% +proc'd:/i;
const DEVICE = /^\s*Initialized device \d+ .{0,120}?using (FLOATS|DOUBLES)(, using Tensor Cores)?/i;
const TESTED = /^\s*Tested (\d+) GPUs?:/i;
const VERDICT = /^\s*GPU (\d{1,3}): (OK|FAULTY)\s*$/i;

interface Burn {
  origin: Origin;
  labels: Labels;
  /** From the latest progress line: the first ones read 0 while the GPUs start. */
  gpus: { gflops: number; errors: number; tempCelsius?: number }[];
  faulty: Set<number>;
  verdicts: number;
}

function readProgress(text: string, earlier: Burn['gpus']): Burn['gpus'] | undefined {
  const [work = '', errors = '', temperatures] = text.split(/errors:|temps:/i);
  const rates = [...work.matchAll(/\((\d+) Gflop\/s\)/gi)].map(([, gflops]) => Number(gflops));
  const counts = errors.split(' - ').map((count) => Number.parseInt(count, 10));
  if (temperatures === undefined || rates.length !== counts.length || counts.some(Number.isNaN))
    return undefined;
  const degrees = temperatures.split(' - ');
  return rates.map((gflops, index) => ({
    gflops,
    // The tool sets its counts back to zero after each summary.
    errors: Math.max(counts[index] ?? 0, earlier[index]?.errors ?? 0),
    tempCelsius: Number.parseInt(degrees[index] ?? '', 10) || undefined,
  }));
}

function add({ origin, labels, gpus, faulty, verdicts }: Burn, evidence: Evidence): void {
  const erring = gpus.flatMap(({ errors }, index) => (errors > 0 ? [index] : []));
  const isWhole = verdicts > 0 && verdicts >= gpus.length;
  evidence.addRun(
    { ...origin, timeMs: evidence.timeMs },
    {
      probe: 'gpu-burn',
      ...(!isWhole && { outcome: 'error', reason: 'The output stops before its verdicts.' }),
      gpus: isWhole ? gpus.map((_gpu, index) => evidence.gpu(index)) : [],
      measurements: gpus.flatMap(({ gflops, errors }, index) => [
        ...(gflops > 0
          ? [measure(evidence.gpu(index), TOOL_METRICS.gpuBurnRate, gflops, 'GFLOP/s', labels)]
          : []),
        measure(evidence.gpu(index), TOOL_METRICS.gpuBurnErrors, errors, 'count'),
      ]),
      problems: [...new Set([...faulty, ...erring])].map((index) => {
        const gpu = evidence.gpu(index);
        const message = `gpu-burn finds ${gpuName(gpu)} faulty, with ${gpus[index]?.errors ?? 0} errors in one interval.`;
        return gpuProblem(gpu, TOOL_FINDINGS.gpuBurnFaulty, { verdict: 'fail', message });
      }),
      result: { gpus },
    },
  );
}

export const gpuBurn: Format = {
  title: 'gpu-burn',
  opening: anyOf(PROGRESS, DEVICE, TESTED),
  open(evidence): LineReader {
    const fresh = (): Burn => ({
      origin: evidence.here(),
      labels: {},
      gpus: [],
      faulty: new Set(),
      verdicts: 0,
    });
    let burn: Burn | undefined;
    function end(): void {
      if (burn) add(burn, evidence);
      burn = undefined;
    }
    return {
      line(text): void {
        if (gpuBurn.opening.test(text)) burn ??= fresh();
        if (!burn) return;
        const [, precision, tensor] = DEVICE.exec(text) ?? [];
        if (precision) burn.labels = { precision: precision.toLowerCase(), ...(tensor && { tensor: 'yes' }) };
        if (PROGRESS.test(text)) {
          const gpus = readProgress(text, burn.gpus);
          if (gpus) burn.gpus = gpus;
          else evidence.unreadable('the progress', text);
        }
        const [, index, verdict = ''] = VERDICT.exec(text) ?? [];
        if (!index) return;
        if (verdict.toUpperCase() === 'FAULTY') burn.faulty.add(Number(index));
        if (++burn.verdicts === burn.gpus.length) end();
      },
      end,
    };
  },
};
