import { type Finding, groupBy } from '@gpuvitals/protocol';

/** The open findings of one kind. */
export interface Cause {
  title: string;
  verdict: Finding['verdict'];
  /** The worst first, then the newest. */
  findings: [Finding, ...Finding[]];
  nodes: string[];
  since: string;
}

function worstFirst(a: Finding, b: Finding): number {
  return Number(b.verdict === 'fail') - Number(a.verdict === 'fail') || b.openedAt.localeCompare(a.openedAt);
}

export function groupByCause(findings: readonly Finding[]): Cause[] {
  const groups = groupBy(findings.toSorted(worstFirst), ({ code }) => code) as Map<string, Cause['findings']>;
  return [...groups.values()].map((group) => ({
    title: group[0].title,
    verdict: group[0].verdict,
    findings: group,
    nodes: [...new Set(group.flatMap(({ node }) => node ?? []))].sort(),
    since: group.map(({ openedAt }) => openedAt).sort()[0] as string,
  }));
}
