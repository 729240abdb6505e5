import { compressHostList, type NodeSummary } from '@gpuvitals/protocol';
import type { ReactNode } from 'react';
import { ExportButtons } from '../../components/export.tsx';
import { CopyButton } from '../../components/fields.tsx';
import { counted } from '../../components/format.ts';
import { exportRowOf } from '../../components/table.tsx';
import { NODE_COLUMNS } from './node-table.tsx';
import { useSelection } from './selection.ts';
import { SELECTION_ACTIONS } from './selection-actions.ts';

export function SelectionBar({ nodes }: { nodes: readonly NodeSummary[] }): ReactNode {
  const { names, select } = useSelection();
  const chosen = nodes.filter(({ name }) => names.has(name));
  if (chosen.length === 0) return null;
  const hostList = compressHostList(chosen.map(({ name }) => name));
  return (
    <section className="notice row selection" aria-label="Selection">
      <b>{counted(chosen.length, 'node')}</b>
      <code>{hostList}</code>
      {Object.entries(SELECTION_ACTIONS).map(([id, Action]) => (
        <Action key={id} hostList={hostList} />
      ))}
      <CopyButton text={hostList} label="Copy host list" />
      <ExportButtons name="Selection" rows={() => chosen.map((node) => exportRowOf(NODE_COLUMNS, node))} />
      <button type="button" className="link" onClick={() => select([])}>
        Clear
      </button>
    </section>
  );
}
