import type { NodeDetail } from '@gpuvitals/protocol';
import type { ReactNode } from 'react';
import { useOpenFindings } from '../../api/fleet.ts';
import { Panel } from '../../components/layout.tsx';
import { Failure } from '../../components/states.tsx';
import { FindingCard } from '../../findings/finding-card.tsx';

export function NodeFindings({ node }: { node: NodeDetail }): ReactNode {
  const { data, error } = useOpenFindings(node.name);
  if (!data?.findings.length) return !data && <Failure error={error} />;
  const failingFirst = data.findings.toSorted((a, b) => a.verdict.localeCompare(b.verdict));
  return (
    <Panel title="Needs attention">
      {failingFirst.map((finding) => (
        <FindingCard key={finding.id} finding={finding} />
      ))}
    </Panel>
  );
}
