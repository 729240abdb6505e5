import { affinityRunner } from './gpu/affinity.ts';
import { bandwidthRunner } from './gpu/bandwidth.ts';
import { burnRunner } from './gpu/burn.ts';
import { computeRunner } from './gpu/compute.ts';
import { launchLatencyRunner } from './gpu/launch-latency.ts';
import { memoryRunner } from './gpu/memory.ts';
import type { ProbeRunner } from './runner.ts';

/** What carries out each probe, by its id. */
export const RUNNERS: Readonly<Record<string, ProbeRunner>> = {
  'launch-latency': launchLatencyRunner,
  bandwidth: bandwidthRunner,
  compute: computeRunner,
  memory: memoryRunner,
  affinity: affinityRunner,
  burn: burnRunner,
};
