import { affinityRunner } from './gpu/affinity.ts';
import { bandwidthRunner } from './gpu/bandwidth.ts';
import { burnRunner } from './gpu/burn.ts';
import { computeRunner } from './gpu/compute.ts';
import { launchLatencyRunner } from './gpu/launch-latency.ts';
import { memoryRunner } from './gpu/memory.ts';
import { pingpongRunner } from './mpi/runner.ts';
import { mpsRunner } from './mps/runner.ts';
import type { ProbeRunner } from './runner.ts';
import { sweepRunner } from './sweep/runner.ts';

/** What carries out each probe, by its id. */
export const RUNNERS: Readonly<Record<string, ProbeRunner>> = {
  'launch-latency': launchLatencyRunner,
  bandwidth: bandwidthRunner,
  compute: computeRunner,
  memory: memoryRunner,
  affinity: affinityRunner,
  burn: burnRunner,
  mps: mpsRunner,
  'mps-sweep': sweepRunner,
  'mpi-pingpong': pingpongRunner,
};
