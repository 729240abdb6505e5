import { type AffinityResult, affinity } from '@gpuvitals/probes';
import type { ReactNode } from 'react';
import { CopyButton } from '../components/fields.tsx';
import { Panel } from '../components/layout.tsx';
import { Status } from '../components/status.tsx';
import { type Column, Table } from '../components/table.tsx';
import { type ResultPanelProps, RunAge, resultOf } from './probe-panel.tsx';

type Seated = AffinityResult['gpus'][number] & { isFar: boolean };

const COLUMNS: Column<Seated>[] = [
  { title: 'GPU', value: ({ gpu }) => gpu.index },
  { title: 'NUMA', value: ({ numaNode }) => numaNode ?? 'unknown' },
  {
    title: 'CPUs',
    value: ({ cpus }) => cpus,
    render: ({ cpus, isFar }) =>
      isFar ? <Status state="warn">{cpus}, not bound there</Status> : (cpus ?? 'unknown'),
  },
  {
    title: 'Binding',
    value: ({ command }) => command,
    render: ({ command }) => <CopyButton text={command} label="Copy command" />,
  },
];

export function AffinityPanel({ run }: ResultPanelProps): ReactNode {
  const result = resultOf(affinity, run);
  if (!result) return null;
  const { gpus, proofs, allowedCpus, unattended } = result;
  const placed = proofs.filter(({ attachedTo, ranOn }) => attachedTo === ranOn).length;
  return (
    <Panel title="Affinity" note={<RunAge run={run} />}>
      <div className="row">
        <Status state={placed === proofs.length ? 'pass' : 'fail'}>
          {placed} of {proofs.length} kernels ran on their thread's GPU
        </Status>
        <small>from CPUs {allowedCpus}</small>
      </div>
      <Table
        name="GPU bindings"
        columns={COLUMNS}
        rows={gpus.map((each) => ({ ...each, isFar: each.binding === 'remote' && !unattended }))}
        keyOf={({ ordinal }) => ordinal}
        empty="No GPU was seen."
      />
    </Panel>
  );
}
