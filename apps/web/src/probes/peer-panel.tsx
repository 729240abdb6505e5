import { type BandwidthResult, bandwidth, gpuName } from '@gpuvitals/probes';
import type { CSSProperties, ReactNode } from 'react';
import { ExportButtons, type ExportRow } from '../components/export.tsx';
import { formatNumber } from '../components/format.ts';
import { Panel } from '../components/layout.tsx';
import { Status } from '../components/status.tsx';
import { type ResultPanelProps, RunAge, resultOf } from './probe-panel.tsx';
import './gpu-panels.css';

type Pair = BandwidthResult['pairs'][number];

const TITLE = 'Copies between GPUs';

function pairRow({ from, to, ...copy }: Pair): ExportRow {
  return { from: gpuName(from), to: gpuName(to), ...copy };
}

function PairCell({ pair, bestGBps }: { pair: Pair | undefined; bestGBps: number }): ReactNode {
  if (!pair) return <td>–</td>;
  return (
    <td style={{ '--share': (pair.rateGBps / bestGBps) ** 2 } as CSSProperties}>
      {pair.badBytes > 0 ? <Status state="fail">Corrupt</Status> : formatNumber(pair.rateGBps)}
      {!pair.direct && ' *'}
    </td>
  );
}

export function PeerPanel({ run }: ResultPanelProps): ReactNode {
  const pairs = resultOf(bandwidth, run)?.pairs ?? [];
  if (pairs.length === 0) return null;
  const names = [...new Set(pairs.flatMap(({ from, to }) => [gpuName(from), gpuName(to)]))].sort();
  const bestGBps = Math.max(...pairs.map(({ rateGBps }) => rateGBps));
  const between = (source: string, destination: string): Pair | undefined =>
    pairs.find(({ from, to }) => gpuName(from) === source && gpuName(to) === destination);
  return (
    <Panel
      title={TITLE}
      note={<RunAge run={run} />}
      actions={<ExportButtons name={TITLE} rows={() => pairs.map(pairRow)} />}
    >
      <table className="peer-matrix" aria-label={TITLE}>
        <thead>
          <tr>
            <th scope="col">GB/s</th>
            {names.map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {names.map((source) => (
            <tr key={source}>
              <th scope="row">{source}</th>
              {names.map((destination) => (
                <PairCell key={destination} pair={between(source, destination)} bestGBps={bestGBps} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <small>
        From the row's GPU to the column's.{pairs.some(({ direct }) => !direct) && ' * Through host memory.'}
      </small>
    </Panel>
  );
}
