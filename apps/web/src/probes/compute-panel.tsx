import { type ComputeResult, compute, gpuName, kernelsOf, wrongSmsOf } from '@gpuvitals/probes';
import type { ReactNode } from 'react';
import { ExportButtons, type ExportRow } from '../components/export.tsx';
import { Panel } from '../components/layout.tsx';
import { Status } from '../components/status.tsx';
import { type ResultPanelProps, RunAge, resultOf } from './probe-panel.tsx';
import './gpu-panels.css';

type Computed = ComputeResult['gpus'][number];

const TITLE = 'Known answer on every SM';

function kernelRows(computed: Computed): ExportRow[] {
  const gpu = gpuName(computed.gpu);
  return kernelsOf(computed).map(({ wrongSms, ...kernel }) => ({
    gpu,
    ...kernel,
    wrongSms: wrongSms.join(' '),
  }));
}

function SmStrip({ computed }: { computed: Computed }): ReactNode {
  const { gpu, smCount } = computed;
  const kernels = kernelsOf(computed);
  const wrongSms = wrongSmsOf(kernels);
  const reached = Math.min(...kernels.map(({ smsReached }) => smsReached));
  const sms = [...new Set([...Array(reached).keys(), ...wrongSms])];
  return (
    <div>
      <div className="row">
        <b>{gpuName(gpu)}</b>
        {wrongSms.length > 0 ? (
          <Status state="fail">Wrong on SM {wrongSms.join(', ')}</Status>
        ) : (
          <Status state={reached < smCount ? 'warn' : 'pass'}>
            Right on {reached} of {smCount} SMs
          </Status>
        )}
      </div>
      <svg
        className="strip"
        viewBox={`0 0 ${Math.max(smCount, ...sms.map((sm) => sm + 1))} 1`}
        preserveAspectRatio="none"
        aria-hidden="true"
      >
        {sms.map((sm) => (
          <rect
            key={sm}
            x={sm}
            width={0.75}
            height={1}
            fill={wrongSms.includes(sm) ? 'var(--fail)' : 'var(--pass)'}
          />
        ))}
      </svg>
    </div>
  );
}

export function ComputePanel({ run }: ResultPanelProps): ReactNode {
  const gpus = resultOf(compute, run)?.gpus;
  if (!gpus) return null;
  return (
    <Panel
      title={TITLE}
      note={<RunAge run={run} />}
      actions={<ExportButtons name={TITLE} rows={() => gpus.flatMap(kernelRows)} />}
    >
      <div className="gpu-strips">
        {gpus.map((computed) => (
          <SmStrip key={computed.gpu.uuid} computed={computed} />
        ))}
      </div>
    </Panel>
  );
}
