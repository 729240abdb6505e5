import type { GpuDetail, GpuStay } from '@gpuvitals/protocol';
import type { ReactNode } from 'react';
import { Facts, Panel } from '../../components/layout.tsx';
import { NodeLink } from '../../components/links.tsx';
import { Empty } from '../../components/states.tsx';
import { type Column, Table } from '../../components/table.tsx';
import { Ago, Time } from '../../components/time.tsx';
import { ERROR_FACTS, FAILURE_WORDS, STATE_FACTS } from '../../health/gpu-facts.ts';
import { Timeline } from '../../health/timeline.tsx';

const STAY_COLUMNS: Column<GpuStay>[] = [
  { title: 'Node', value: ({ node }) => node, render: ({ node }) => <NodeLink name={node} /> },
  { title: 'GPU', value: ({ index }) => index },
  { title: 'Slot', value: ({ pci }) => pci },
  { title: 'From', value: ({ from }) => from, render: ({ from }) => <Time at={from} /> },
  { title: 'To', value: ({ to }) => to, render: ({ to }) => (to ? <Time at={to} /> : 'still there') },
];

function Present({ present }: Pick<GpuDetail, 'present'>): ReactNode {
  return (
    <Panel
      title="Now"
      note={
        present && (
          <>
            read <Ago at={present.time} />
          </>
        )
      }
    >
      {present ? (
        <Facts
          rows={[
            ['State', present.gpu.failure && FAILURE_WORDS[present.gpu.failure]],
            ...[...STATE_FACTS, ...ERROR_FACTS].map(([title, text]) => [title, text(present.gpu)] as const),
          ]}
        />
      ) : (
        <Empty>No node reports this GPU now.</Empty>
      )}
    </Panel>
  );
}

export function Overview({ gpu: { uuid, present, stays } }: { gpu: GpuDetail }): ReactNode {
  return (
    <>
      <Present present={present} />
      <Panel title="Where it has been">
        <Table
          name="Places"
          columns={STAY_COLUMNS}
          rows={stays}
          keyOf={({ node, from }) => `${node} ${from}`}
          empty="Only a log has named it."
        />
      </Panel>
      <Timeline of={{ uuid }} topics={[`node:${stays[0]?.node}`, 'findings', 'inventory']} />
    </>
  );
}
