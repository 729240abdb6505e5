import {
  gpuName,
  mpsSweep,
  NO_SWEEP_ADVICE,
  type RatedCell,
  recommendSweep,
  type SweepResult,
  sweepApps,
  sweepAxes,
  sweepGains,
} from '@gpuvitals/probes';
import type { ReactNode } from 'react';
import { ComposedChart, Line } from 'recharts';
import { Axes, CHART_HEIGHT, CHART_MARGIN, Legend, seriesColor } from '../charts/axes.tsx';
import { ExportButtons, type ExportRow } from '../components/export.tsx';
import { CommandLine, Segments } from '../components/fields.tsx';
import { Panel } from '../components/layout.tsx';
import { useUrlState } from '../state/url.ts';
import { type ResultPanelProps, RunAge, resultOf } from './probe-panel.tsx';
import { SweepHeatMap } from './sweep-heat-map.tsx';
import './sweep-panel.css';

const CURVE_CAPTIONS = { gain: 'gain, by copies', runtimeS: 'seconds a copy, by copies' };

/** A line for each thread percentage. A failed cell leaves a gap. */
function Curves({ cells, of }: { cells: RatedCell[]; of: keyof typeof CURVE_CAPTIONS }): ReactNode {
  const { percents, clients } = sweepAxes(cells);
  const lines = percents.toReversed().map((percent, index) => ({
    name: `${percent}%`,
    color: seriesColor(index),
    data: cells
      .filter((cell) => cell.percent === percent)
      .map((cell) => ({ x: cell.clients, y: cell[of] ?? null }))
      .sort((a, b) => a.x - b.x),
  }));
  return (
    <div>
      <div className="plot">
        <ComposedChart
          responsive
          width="100%"
          height={CHART_HEIGHT}
          margin={CHART_MARGIN}
          accessibilityLayer={false}
        >
          <Axes x={{ domain: ['dataMin', 'dataMax'], ticks: clients }} y={{ domain: [0, 'auto'] }} />
          {lines.map(({ name, color, data }) => (
            <Line
              key={name}
              dataKey="y"
              data={data}
              stroke={color}
              dot={{ r: 2, fill: color }}
              activeDot={false}
              isAnimationActive={false}
            />
          ))}
        </ComposedChart>
      </div>
      <Legend entries={lines}>{CURVE_CAPTIONS[of]}</Legend>
    </div>
  );
}

function cellRows(result: SweepResult): ExportRow[] {
  return sweepApps(result)
    .flatMap((app) => sweepGains(result, app))
    .map(({ app, percent, clients, runtimeS = null, gain = null, failure = null }) => ({
      app,
      percent,
      clients,
      runtimeS,
      gain,
      failure,
    }));
}

export function SweepPanel({ run }: ResultPanelProps): ReactNode {
  const [chosen, choose] = useUrlState('sweep-app');
  const result = resultOf(mpsSweep, run);
  const apps = result ? sweepApps(result) : [];
  const app = apps.includes(chosen) ? chosen : apps[0];
  if (!result || app === undefined) return null;
  const cells = sweepGains(result, app);
  const advice = recommendSweep(result, app);
  const gpu = result.gpu && `${gpuName(result.gpu)}, ${result.gpu.model} · `;
  return (
    <Panel
      title="MPS sweep"
      wide
      note={
        <>
          {gpu}
          <RunAge run={run} />
        </>
      }
      actions={<ExportButtons name="MPS sweep" rows={() => cellRows(result)} />}
    >
      <div className="row">
        <Segments
          label="Workload"
          options={Object.fromEntries(apps.map((name) => [name, name]))}
          value={app}
          onChange={choose}
        />
        <p className="grow">{advice?.advice ?? NO_SWEEP_ADVICE}</p>
      </div>
      {advice && advice.best.percent < 100 && (
        <CommandLine>{`export CUDA_MPS_ACTIVE_THREAD_PERCENTAGE=${advice.best.percent}`}</CommandLine>
      )}
      <SweepHeatMap cells={cells} advice={advice} />
      <div className="grid sweep-curves">
        {advice && <Curves cells={cells} of="gain" />}
        <Curves cells={cells} of="runtimeS" />
      </div>
    </Panel>
  );
}
