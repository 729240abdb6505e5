import { type CampaignNode, type CampaignResults, type Finding, groupBy } from '@gpuvitals/protocol';
import { checkResultOf } from '../rechecks/outcome.ts';
import { isUnfinished, type Try } from './tries.ts';

function wasFailing({ updatedAt }: Try, finding: Finding): boolean {
  if (finding.verdict !== 'fail') return false;
  return (
    new Date(finding.openedAt) <= updatedAt &&
    (finding.closedAt === null || new Date(finding.closedAt) > updatedAt)
  );
}

/**
 * Each node by its last try. A failing finding that was open as it ended counts too, since probes can pass on
 * the three GPUs that are left of four.
 */
export function suiteResults(
  tries: readonly Try[],
  findings: readonly Finding[],
  unconfirmed: ReadonlySet<string>,
): CampaignResults {
  const findingsOf = groupBy(findings, ({ node }) => node);
  const byNode = new Map<string, CampaignNode>();
  for (const last of tries) {
    const { node, recheckId: recheck } = last;
    const failing = (findingsOf.get(node) ?? []).filter((finding) => wasFailing(last, finding));
    const outcome = isUnfinished(last)
      ? { result: last.state, details: [last.detail] }
      : checkResultOf(last.runs, failing, unconfirmed);
    byNode.set(node, { node, ...outcome, recheck, tries: (byNode.get(node)?.tries ?? 0) + 1 });
  }
  return { nodes: [...byNode.values()], pairs: [] };
}
