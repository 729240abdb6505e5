import { HEALTH_FINDINGS, SLOW_FINDINGS } from '@gpuvitals/analysis';
import { PROBE_FINDINGS } from '@gpuvitals/probes';
import type { FindingKind } from '@gpuvitals/protocol';
import { PAIR_FINDINGS } from '../campaigns/problems.ts';
import { LINK_FINDINGS } from '../link/problems.ts';
import { OFFLINING_FINDINGS } from '../offlining/problems.ts';
import { RUN_FINDINGS } from '../runs/problems.ts';
import { SCHEDULER_FINDINGS } from '../scheduler/problems.ts';
import { DISK_LOW } from '../self-watch/disk.ts';

/** Every finding code, for the pages and the manual. */
export const FINDING_KINDS: readonly FindingKind[] = [
  ...HEALTH_FINDINGS,
  ...PROBE_FINDINGS,
  ...RUN_FINDINGS,
  ...SLOW_FINDINGS,
  ...LINK_FINDINGS,
  DISK_LOW,
  ...SCHEDULER_FINDINGS,
  ...PAIR_FINDINGS,
  ...OFFLINING_FINDINGS,
];
