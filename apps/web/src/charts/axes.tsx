import type { ReactNode } from 'react';
import { CartesianGrid, XAxis, type XAxisProps, YAxis, type YAxisProps } from 'recharts';
import { formatNumber } from '../components/format.ts';
import './charts.css';

export const CHART_HEIGHT = 170;
export const CHART_MARGIN = { top: 8, right: 14, bottom: 0, left: 0 };
export const Y_AXIS_WIDTH = 52;
export const X_AXIS_HEIGHT = 22;

/** A GPU keeps its colour in every chart. */
export function seriesColor(index: number): string {
  return `var(--series-${index % 8})`;
}

const AXIS = {
  type: 'number',
  tickLine: false,
  niceTicks: 'snap125',
  stroke: 'var(--line-strong)',
  tick: { fill: 'var(--muted)', fontSize: 11 },
} as const;

/** The grid and both axes, alike in every chart. Points are `{ x, y }`. */
export function Axes({ x, y }: { x?: XAxisProps; y?: YAxisProps }): ReactNode {
  return (
    <>
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis {...AXIS} dataKey="x" height={X_AXIS_HEIGHT} tickFormatter={formatNumber} {...x} />
      <YAxis
        {...AXIS}
        width={Y_AXIS_WIDTH}
        axisLine={false}
        tickFormatter={formatNumber}
        domain={['auto', 'auto']}
        {...y}
      />
    </>
  );
}

export interface LegendEntry {
  name: string;
  color: string;
  value?: ReactNode;
}

export function Legend({
  entries,
  children,
}: {
  entries: readonly LegendEntry[];
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="legend">
      {entries.map(({ name, color, value }) => (
        <span key={name}>
          <i style={{ background: color }} />
          {name} {value !== undefined && <b>{value}</b>}
        </span>
      ))}
      {children}
    </div>
  );
}
