import {
  describeRange,
  fittedBandwidthGBps,
  fittedTimeUs,
  type LineFit,
  mpiPingpong,
  type PingpongResult,
} from '@gpuvitals/probes';
import type { ReactNode } from 'react';
import { ComposedChart, Line, type XAxisProps, type YAxisProps } from 'recharts';
import { Axes, CHART_HEIGHT, CHART_MARGIN, Legend, seriesColor } from '../charts/axes.tsx';
import { ExportButtons, type ExportRow } from '../components/export.tsx';
import { formatValue } from '../components/format.ts';
import { Facts, Panel } from '../components/layout.tsx';
import { type ResultPanelProps, RunAge, resultOf } from './probe-panel.tsx';

const STILL = { dataKey: 'y', isAnimationActive: false, activeDot: false };

function pointRows({ passes }: PingpongResult): ExportRow[] {
  return passes.flatMap(({ points }, index) => points.map((point) => ({ pass: index + 1, ...point })));
}

const RANGE_COLOR = seriesColor(2);

/** Sizes from 0 bytes to 16 MiB can only be seen on logarithmic axes, where 0 is drawn as half a byte. */
const ZERO_BYTES_AT = 0.5;
const BYTE_TICKS = new Map([
  [1, '1'],
  [32, '32'],
  [2 ** 10, '1 Ki'],
  [2 ** 15, '32 Ki'],
  [2 ** 20, '1 Mi'],
  [2 ** 24, '16 Mi'],
]);

function logAxes(timesUs: readonly number[]): { x: XAxisProps; y: YAxisProps } {
  const powers = timesUs.filter((timeUs) => timeUs > 0).map(Math.log10);
  const lowest = Math.floor(Math.min(...powers));
  const highest = Math.ceil(Math.max(...powers));
  const decades = Array.from({ length: highest - lowest + 1 }, (_, step) => 10 ** (lowest + step));
  return {
    x: {
      scale: 'log',
      domain: ['dataMin', 'dataMax'],
      ticks: [...BYTE_TICKS.keys()],
      tickFormatter: (bytes) => BYTE_TICKS.get(bytes) ?? '',
    },
    y: { scale: 'log', ticks: decades, domain: [10 ** lowest, 10 ** highest], allowDataOverflow: true },
  };
}

function Plot({ result: { fit, passes, ranges, sizes } }: { result: PingpongResult }): ReactNode {
  const isLog = sizes === 'full';
  const pointAt = (bytes: number, timeUs: number): { x: number; y: number | null } =>
    isLog ? { x: bytes || ZERO_BYTES_AT, y: timeUs > 0 ? timeUs : null } : { x: bytes, y: timeUs };
  const lineOf = (line: LineFit, fromBytes = 0, toBytes = Number.POSITIVE_INFINITY): unknown[] =>
    (passes[0]?.points ?? [])
      .filter(({ bytes }) => bytes >= fromBytes && bytes <= toBytes)
      .map(({ bytes }) => pointAt(bytes, fittedTimeUs(line, bytes)));
  const dots = passes.map(({ points }, index) => ({
    name: `Pass ${index + 1}`,
    color: seriesColor(index),
    data: points.map(({ bytes, timeUs }) => pointAt(bytes, timeUs)),
  }));
  const drawnRanges = ranges.length > 1 ? ranges : [];
  const lines = [
    { name: 'Fitted line', color: 'var(--muted)' },
    ...(drawnRanges.length > 0 ? [{ name: 'Protocol ranges', color: RANGE_COLOR }] : []),
  ];
  return (
    <div>
      <div className="plot">
        <ComposedChart
          responsive
          width="100%"
          height={CHART_HEIGHT - 30}
          margin={CHART_MARGIN}
          accessibilityLayer={false}
        >
          <Axes {...(isLog && logAxes(passes.flatMap(({ points }) => points.map(({ timeUs }) => timeUs))))} />
          {dots.map(({ name, color, data }) => (
            <Line key={name} {...STILL} data={data} stroke="none" dot={{ r: 2, fill: color }} />
          ))}
          <Line {...STILL} data={lineOf(fit)} stroke="var(--muted)" dot={false} />
          {drawnRanges.map((range) => (
            <Line
              key={range.fromBytes}
              {...STILL}
              data={lineOf(range, range.fromBytes, range.toBytes)}
              stroke={RANGE_COLOR}
              strokeWidth={1.5}
              dot={false}
            />
          ))}
        </ComposedChart>
      </div>
      <Legend entries={[...dots, ...lines]}>µs one way, by bytes</Legend>
    </div>
  );
}

export function PingpongPanel({ run }: ResultPanelProps): ReactNode {
  const result = resultOf(mpiPingpong, run);
  if (!result) return null;
  const { fit, ranges, peer, buffers, caveat } = result;
  const title = peer ? `MPI ping-pong with ${peer}` : 'MPI ping-pong';
  const bandwidthGBps = fittedBandwidthGBps(fit);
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
          ['Buffers', buffers === 'device' && 'on the GPU'],
        ]}
      />
      <Plot result={result} />
      {caveat && <small>{caveat}</small>}
      {ranges.length > 1 && (
        <ul className="plain-list small muted" aria-label="Protocol ranges">
          {ranges.map((range) => (
            <li key={range.fromBytes}>{describeRange(range)}</li>
          ))}
        </ul>
      )}
    </Panel>
  );
}
