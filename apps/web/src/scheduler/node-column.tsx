import { NodeLink } from '../components/links.tsx';
import { SimulatedTag } from '../components/status.tsx';
import type { Column } from '../components/table.tsx';

/** A table's first column, where real and simulated nodes may stand together. */
export function nodeColumn<Row extends { simulated: boolean }>(nameOf: (row: Row) => string): Column<Row> {
  return {
    title: 'Node',
    value: (row) => (row.simulated ? `${nameOf(row)} (simulated)` : nameOf(row)),
    render: (row) => (
      <div className="row">
        <NodeLink name={nameOf(row)} />
        {row.simulated && <SimulatedTag />}
      </div>
    ),
  };
}
