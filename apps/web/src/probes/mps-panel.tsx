import {
  MPS_SOURCE_TITLES,
  MPS_STATUSES,
  type MpsClient,
  type MpsGpu,
  type MpsResult,
  mps,
  mpsStatusOf,
  overlapOf,
} from '@gpuvitals/probes';
import type { ReactNode } from 'react';
import { seriesColor } from '../charts/axes.tsx';
import { ExportButtons, type ExportRow } from '../components/export.tsx';
import { counted } from '../components/format.ts';
import { Panel } from '../components/layout.tsx';
import { Status } from '../components/status.tsx';
import './mps-panel.css';
import { type ResultPanelProps, RunAge, resultOf } from './probe-panel.tsx';

const LANE_HEIGHT = 8;

/** A lane for each client: bars above each other ran at once, and staggered ones took turns. */
function Timeline({ clients, spanUs }: { clients: readonly MpsClient[]; spanUs: number }): ReactNode {
  const height = clients.length * LANE_HEIGHT;
  const bars = clients.flatMap(({ slices }, lane) =>
    slices.map(([startUs, endUs]) => ({ lane, startUs, endUs })),
  );
  return (
    <svg
      className="mps-timeline"
      viewBox={`0 0 ${spanUs} ${height}`}
      height={height}
      preserveAspectRatio="none"
      role="img"
    >
      <title>{`When each of ${counted(clients.length, 'client')} ran`}</title>
      {bars.map(({ lane, startUs, endUs }) => (
        <rect
          key={`${lane} ${startUs}`}
          x={startUs}
          y={lane * LANE_HEIGHT + 1}
          width={endUs - startUs}
          height={LANE_HEIGHT - 2}
          fill={seriesColor(lane)}
        />
      ))}
    </svg>
  );
}

function GpuRow({ result, gpu, spanUs }: { result: MpsResult; gpu: MpsGpu; spanUs: number }): ReactNode {
  const { title, verdict } = MPS_STATUSES[mpsStatusOf(result, gpu)];
  const overlap = overlapOf(gpu.clients);
  return (
    <li>
      <div className="row">
        <span>GPU {gpu.index ?? '?'}</span>
        <Status state={verdict}>{title}</Status>
        <span className="grow" />
        {overlap && (
          <small>
            {overlap.concurrency.toFixed(2)} of {gpu.clients.length} at once ·{' '}
            {Math.round(overlap.share * 100)}% of the GPU
          </small>
        )}
      </div>
      {overlap && <Timeline clients={gpu.clients} spanUs={spanUs} />}
    </li>
  );
}

function sliceRows({ gpus }: MpsResult): ExportRow[] {
  return gpus.flatMap(({ index: gpu, clients }) =>
    clients.flatMap(({ attached, slices }, client) =>
      slices.map(([startUs, endUs]) => ({ gpu, client, attached, startUs, endUs })),
    ),
  );
}

export function MpsPanel({ run }: ResultPanelProps): ReactNode {
  const result = resultOf(mps, run);
  if (!result) return null;
  const title = `MPS ${MPS_SOURCE_TITLES[result.source]}`;
  const spanUs = Math.max(
    0,
    ...result.gpus.flatMap(({ clients }) => clients.map(({ slices }) => slices.at(-1)?.[1] ?? 0)),
  );
  return (
    <Panel
      title={title}
      note={<RunAge run={run} />}
      actions={<ExportButtons name={title} rows={() => sliceRows(result)} />}
    >
      <ul className="plain-list mps-gpus">
        {result.gpus.map((gpu) => (
          <GpuRow key={gpu.uuid ?? gpu.index} result={result} gpu={gpu} spanUs={spanUs} />
        ))}
      </ul>
      <small>
        {result.source === 'job' && `MPS was ${result.requested ? '' : 'not '}requested. `}
        {spanUs > 0 &&
          `A lane is one process, over ${(spanUs / 1000).toFixed(0)} ms. With MPS they run together; without it they take turns.`}
      </small>
    </Panel>
  );
}
