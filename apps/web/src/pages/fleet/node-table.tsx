import { type NodeSummary, stateOfNode } from '@gpuvitals/protocol';
import type { ReactNode } from 'react';
import { NodeLink } from '../../components/links.tsx';
import { Status } from '../../components/status.tsx';
import { type Column, Table } from '../../components/table.tsx';
import { serviceWord } from '../../scheduler/status.tsx';
import { useSelection } from './selection.ts';

export const NODE_COLUMNS: Column<NodeSummary>[] = [
  { title: 'Node', value: ({ name }) => name, render: ({ name }) => <NodeLink name={name} /> },
  { title: 'State', value: stateOfNode, render: (node) => <Status state={stateOfNode(node)} /> },
  { title: 'GPUs', numeric: true, value: ({ gpus }) => gpus.length },
  { title: 'Agent', value: ({ agent, simulated }) => (simulated ? `${agent}, simulated` : agent) },
  { title: 'Scheduler', value: ({ scheduler }) => scheduler && serviceWord(scheduler) },
  { title: 'Comment', value: ({ scheduler }) => scheduler?.comment },
];

export function NodeTable({ nodes }: { nodes: readonly NodeSummary[] }): ReactNode {
  const { names, toggle } = useSelection();
  const tick: Column<NodeSummary> = {
    title: 'Selected',
    render: ({ name }) => (
      <input
        type="checkbox"
        aria-label={`Select ${name}`}
        checked={names.has(name)}
        onChange={() => toggle(name)}
      />
    ),
  };
  return (
    <Table
      name="Nodes"
      columns={[tick, ...NODE_COLUMNS]}
      rows={nodes}
      keyOf={({ name }) => name}
      pageSize={100}
      empty="None."
    />
  );
}
