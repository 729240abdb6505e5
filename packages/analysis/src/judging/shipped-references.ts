import type { Reference } from './settings.ts';

const CSCS = "CSCS's ReFrame checks";
const DCGM = "DCGM's diagnostic limits";
const AZURE = "Azure's HPC health checks";

type Row = [model: string, metric: string, value: number, tolerancePercent: number, source: string];

// Host copies and launches depend on the host as much as on the GPU, so their tolerances are wide:
// they are set to catch half a PCIe link, and a launch that takes twice as long.
const ROWS: readonly Row[] = [
  ['V100', 'bandwidth.h2d', 13.2, 35, CSCS],
  ['V100', 'bandwidth.d2h', 13.1, 35, CSCS],
  ['V100', 'bandwidth.device', 778, 15, CSCS],
  ['V100', 'compute.fp64', 5.25, 10, CSCS],
  ['V100', 'launch.sync', 7.15, 100, CSCS],
  ['V100', 'launch.async', 1.83, 200, CSCS],
  ['A100', 'bandwidth.h2d', 25.5, 35, CSCS],
  ['A100', 'bandwidth.d2h', 26.17, 35, CSCS],
  ['A100', 'bandwidth.device', 1322.5, 15, CSCS],
  ['A100', 'compute.fp64', 16.57, 20, CSCS],
  ['A100', 'launch.sync', 9.65, 100, CSCS],
  ['A100', 'launch.async', 2.7, 150, CSCS],
  ['H100 HBM3', 'bandwidth.h2d', 48, 35, AZURE],
  ['H100 HBM3', 'bandwidth.d2h', 48, 35, AZURE],
  ['H100 HBM3', 'bandwidth.device', 2540, 25, DCGM],
  ['H100 HBM3', 'compute.fp64', 66.9, 20, 'the peak of its FP64 tensor cores'],
  ['H100 HBM3', 'compute.fp32', 66.9, 20, 'the peak of its FP32 units'],
  ['H100 HBM3', 'launch.sync', 9.2, 100, 'our own runs on one H100'],
];

/** They only warn: they were measured on other hosts, most of them by other programs. */
export const SHIPPED_REFERENCES: readonly Reference[] = ROWS.map(
  ([model, metric, value, tolerancePercent, source]) => ({
    model,
    metric,
    value,
    tolerancePercent,
    source,
    verdict: 'warn',
  }),
);
