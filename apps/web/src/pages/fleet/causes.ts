import type { Finding } from '@gpuvitals/protocol';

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
  const groups = new Map<string, Cause['findings']>();
  for (const finding of findings.toSorted(worstFirst)) {
    const group = groups.get(finding.code);
    if (group) group.push(finding);
    else groups.set(finding.code, [finding]);
  }
  return [...groups.values()].map((group) => ({
    title: group[0].title,
    verdict: group[0].verdict,
    findings: group,
    nodes: [...new Set(group.flatMap(({ node }) => node ?? []))].sort(),
    since: group.map(({ openedAt }) => openedAt).sort()[0] as string,
  }));
}
