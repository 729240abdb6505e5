import type { ComponentType } from 'react';
import { MpsPanel } from './mps-panel.tsx';
import { PingpongPanel } from './pingpong-panel.tsx';
import type { ResultPanelProps } from './probe-panel.tsx';
import { SweepPanel } from './sweep-panel.tsx';

/** By probe, in the order of the node page. A probe with none still gets a chart for each metric. */
export const RESULT_PANELS: Readonly<Record<string, ComponentType<ResultPanelProps>>> = {
  mps: MpsPanel,
  'mpi-pingpong': PingpongPanel,
  'mps-sweep': SweepPanel,
};
