import { DAY_MS, type TimeRange } from '@gpuvitals/protocol';
import type { ReactNode } from 'react';
import { Area, ComposedChart, Line, ReferenceLine } from 'recharts';
import { wallClock, zoneOffsetMs } from '../components/time.tsx';
import { zonePreference } from '../state/preferences.ts';
import { Axes, CHART_MARGIN } from './axes.tsx';
import { type TimeMark, type TimeSeries, timeTicks } from './time-series.ts';

interface TimePlotProps extends TimeRange {
  series: readonly TimeSeries[];
  marks: readonly TimeMark[];
  height: number;
  fromZero?: boolean;
}

const MOST_DOTS = 60;
const LEAST_SPREAD = 0.1;
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

/** Round ends, and a tenth of the value at least, so that a healthy line looks as flat as it is. */
function valueTicks(series: readonly TimeSeries[], fromZero: boolean): number[] {
  const values = series.flatMap(({ points }) =>
    points.flatMap(({ value, low, high }) => (value === null ? [] : [value, low ?? value, high ?? value])),
  );
  const least = values.reduce((a, b) => Math.min(a, b), fromZero ? 0 : Infinity);
  const most = values.reduce((a, b) => Math.max(a, b), -Infinity);
  const padding = Math.max(0, (Math.abs(most) * LEAST_SPREAD || 1) - (most - least)) / 2;
  const [low, high] = [least < 0 ? least - padding : Math.max(0, least - padding), most + padding];
  const power = 10 ** Math.floor(Math.log10((high - low) / 4));
  const step = ([1, 2, 5].find((factor) => (high - low) / (factor * power) <= 4) ?? 10) * power;
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

function drawn({ name, color, points, isBand }: TimeSeries): ReactNode[] {
  const data = points.map(({ timeMs, value, low, high }) => ({
    x: timeMs,
    y: value,
    spread: low === undefined || high === undefined ? null : [low, high],
  }));
  const common = { data, isAnimationActive: false, activeDot: false };
  const isAlone = (index: number): boolean => (data[index - 1]?.y ?? data[index + 1]?.y ?? null) === null;
  const dot = ({ cx, cy, index }: { cx?: number; cy?: number; index: number }): ReactNode =>
    data[index]?.y !== null &&
    (data.length <= MOST_DOTS || isAlone(index)) && <circle key={index} cx={cx} cy={cy} r={2} fill={color} />;
  return [
    data.some(({ spread }) => spread) && (
      <Area
        key={`${name} spread`}
        {...common}
        dataKey="spread"
        stroke="none"
        fill={color}
        fillOpacity={0.16}
      />
    ),
    <Line
      key={name}
      {...common}
      dataKey="y"
      stroke={color}
      strokeWidth={isBand ? 1 : 1.5}
      strokeDasharray={isBand ? '4 3' : undefined}
      dot={isBand ? false : dot}
    />,
  ];
}

/** The still part of a time chart. */
export function TimePlot({
  series,
  marks,
  fromMs,
  toMs,
  height,
  fromZero = false,
}: TimePlotProps): ReactNode {
  const zone = zonePreference.use();
  const ticks = valueTicks(series, fromZero);

  function tickText(timeMs: number): string {
    const [, month, day, clock = ''] = wallClock(timeMs, zone).split(/[- ]/);
    const isDate = toMs - fromMs > 3 * DAY_MS || clock.startsWith('00:00');
    return isDate ? `${MONTHS[Number(month) - 1]} ${Number(day)}` : clock.slice(0, 5);
  }

  return (
    <ComposedChart responsive width="100%" height={height} margin={CHART_MARGIN} accessibilityLayer={false}>
      <Axes
        x={{
          domain: [fromMs, toMs],
          allowDataOverflow: true,
          ticks: timeTicks({ fromMs, toMs }, zoneOffsetMs(toMs, zone)),
          tickFormatter: tickText,
        }}
        y={{ ticks, domain: [ticks[0] ?? 0, ticks.at(-1) ?? 1] }}
      />
      {marks.map(({ timeMs, label }) => (
        <ReferenceLine key={`${timeMs} ${label}`} x={timeMs} stroke="var(--faint)" strokeDasharray="2 3" />
      ))}
      {series.toSorted((a, b) => Number(b.isBand ?? false) - Number(a.isBand ?? false)).flatMap(drawn)}
    </ComposedChart>
  );
}
