import { gpuName, type MemoryResult, memory } from '@gpuvitals/probes';
import type { ReactNode } from 'react';
import { ExportButtons, type ExportRow } from '../components/export.tsx';
import { counted } from '../components/format.ts';
import { Panel } from '../components/layout.tsx';
import { Status } from '../components/status.tsx';
import { type ResultPanelProps, RunAge, resultOf } from './probe-panel.tsx';
import './gpu-panels.css';

type Tested = MemoryResult['gpus'][number];

const TITLE = 'Memory test';
const gigabytes = (bytes: number): string => (bytes / 1e9).toFixed(1);

function testedRow({ gpu, wrongWords, ...counts }: Tested): ExportRow {
  return { gpu: gpuName(gpu), ...counts, addresses: wrongWords.map(({ address }) => address).join(' ') };
}

function Coverage({ gpu, testedBytes, totalBytes, errors, wrongWords: [first] }: Tested): ReactNode {
  const state = errors > 0 ? 'fail' : 'pass';
  return (
    <div>
      <div className="row">
        <b>{gpuName(gpu)}</b>
        <Status state={state}>{errors > 0 ? counted(errors, 'wrong word') : 'No errors'}</Status>
        <small>
          in {gigabytes(testedBytes)} of {gigabytes(totalBytes)} GB
          {first && `, first at ${first.address}`}
        </small>
      </div>
      <svg className="strip" aria-hidden="true">
        <rect width={`${(100 * testedBytes) / totalBytes}%`} height="100%" fill={`var(--${state})`} />
      </svg>
    </div>
  );
}

export function MemoryPanel({ run }: ResultPanelProps): ReactNode {
  const gpus = resultOf(memory, run)?.gpus;
  if (!gpus) return null;
  return (
    <Panel
      title={TITLE}
      note={<RunAge run={run} />}
      actions={<ExportButtons name={TITLE} rows={() => gpus.map(testedRow)} />}
    >
      <div className="gpu-strips">
        {gpus.map((tested) => (
          <Coverage key={tested.gpu.uuid} {...tested} />
        ))}
      </div>
    </Panel>
  );
}
