import { fittedBandwidthGBps, fittedTimeUs, mpiPingpong, type PingpongResult } from '@gpuvitals/probes';
import type { ReactNode } from 'react';
import { ComposedChart, Line } from 'recharts';
import { Axes, CHART_HEIGHT, CHART_MARGIN, Legend, seriesColor } from '../charts/axes.tsx';
import { ExportButtons, type ExportRow } from '../components/export.tsx';
import { formatValue } from '../components/format.ts';
import { Facts, Panel } from '../components/layout.tsx';
import { type ResultPanelProps, RunAge, resultOf } from './probe-panel.tsx';

const STILL = { dataKey: 'y', isAnimationActive: false, activeDot: false };

function pointRows({ passes }: PingpongResult): ExportRow[] {
  return passes.flatMap(({ points }, index) => points.map((point) => ({ pass: index + 1, ...point })));
}

export function PingpongPanel({ run }: ResultPanelProps): ReactNode {
  const result = resultOf(mpiPingpong, run);
  if (!result) return null;
  const { fit, passes, peer, caveat } = result;
  const title = peer ? `MPI ping-pong with ${peer}` : 'MPI ping-pong';
  const bandwidthGBps = fittedBandwidthGBps(fit);
  const line = passes[0]?.points.map(({ bytes }) => ({ x: bytes, y: fittedTimeUs(fit, bytes) }));
  const dots = passes.map(({ points }, index) => ({
    name: `Pass ${index + 1}`,
    color: seriesColor(index),
    data: points.map(({ bytes, timeUs }) => ({ x: bytes, y: timeUs })),
  }));
  return (
    <Panel
      title={title}
      note={<RunAge run={run} />}
      actions={<ExportButtons name={title} rows={() => pointRows(result)} />}
    >
      <Facts
        rows={[
          ['Latency', formatValue(fit.latencyUs, 'us')],
          ['Bandwidth', bandwidthGBps && formatValue(bandwidthGBps, 'GB/s')],
          ['R²', fit.rSquared.toFixed(3)],
        ]}
      />
      <div>
        <div className="plot">
          <ComposedChart
            responsive
            width="100%"
            height={CHART_HEIGHT - 30}
            margin={CHART_MARGIN}
            accessibilityLayer={false}
          >
            <Axes />
            {dots.map(({ name, color, data }) => (
              <Line key={name} {...STILL} data={data} stroke="none" dot={{ r: 2, fill: color }} />
            ))}
            <Line {...STILL} data={line} stroke="var(--muted)" dot={false} />
          </ComposedChart>
        </div>
        <Legend entries={[...dots, { name: 'Fitted line', color: 'var(--muted)' }]}>
          µs one way, by bytes
        </Legend>
      </div>
      {caveat && <small>{caveat}</small>}
    </Panel>
  );
}
