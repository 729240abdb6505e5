import { siteCheckResultOf } from '@gpuvitals/probes';
import type { GpuReading, Profile, Reading, Run } from '@gpuvitals/protocol';
import type { Sample } from '../detection/series.ts';
import { isSameGpu } from '../verdicts/coverage.ts';
import type { Circumstances } from './causes.ts';

/** A reading or an affinity result further than this from a run says nothing about it. */
export const NEAR_MS = 10 * 60_000;

/** One node's evidence from around the time of a sample. */
export interface NodeEvidence {
  runs: readonly Pick<Run, 'id' | 'time' | 'job' | 'conditions' | 'problems' | 'result'>[];
  readings: readonly Reading[];
  profile?: Profile;
}

export function circumstancesOf(sample: Sample, { runs, readings, profile }: NodeEvidence): Circumstances {
  const distance = ({ time }: { time: string }): number => Math.abs(Date.parse(time) - sample.timeMs);
  const isThisGpu = (gpu: Pick<GpuReading, 'index' | 'uuid'>): boolean =>
    isSameGpu(gpu, { index: sample.gpu, uuid: sample.uuid });

  const run = runs.find(({ id }) => id === sample.run);
  const [nearest] = readings
    .filter(({ time }) => Date.parse(time) >= sample.timeMs - NEAR_MS)
    .sort((a, b) => distance(a) - distance(b));
  const read = nearest?.gpus.find(isThisGpu);
  // A passive reading may have caught the probe's own process, or a job that came after it.
  const nearby = nearest && distance(nearest) <= NEAR_MS ? { ...read, processes: undefined } : {};
  // A probe reads no NVLinks. One that is down stays so until a reset, so a later reading will do.
  const gpu = { nvlink: read?.nvlink, ...(run?.conditions?.find(isThisGpu) ?? nearby) };
  const wrongBinding = runs
    .filter((each) => each.job === run?.job && distance(each) <= NEAR_MS)
    .flatMap((each) => each.problems)
    .find(({ code, gpu, uuid }) => code === 'affinity.wrong-binding' && isThisGpu({ index: gpu, uuid }));
  const advice = run && siteCheckResultOf(run)?.advice;
  return { gpu, advice, wrongBinding, profile, wasShared: sample.setup.shared === 'true' };
}
