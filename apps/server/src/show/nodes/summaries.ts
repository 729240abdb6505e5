import { isoTime, type NodeDetail, type NodeSummary } from '@gpuvitals/protocol';
import type { Needs } from '../../base/core/core.ts';
import type { Health } from '../../judge/health.ts';
import type { NodeState, Nodes } from '../../store/nodes/store.ts';
import type { PresentRuns } from '../../store/runs/present.ts';

export interface Summaries {
  of(node: NodeState): NodeSummary;
  isFresh(node: NodeState): boolean;
  detailOf(node: NodeState): NodeDetail;
  /** In order of name. */
  all(): NodeSummary[];
}

function agentOf({ connected, agentStatus, contactMs }: NodeState): NodeSummary['agent'] {
  if (connected) return agentStatus?.paused ? 'paused' : 'connected';
  return contactMs === undefined ? 'none' : 'away';
}

const byName = new Intl.Collator('en', { numeric: true });

export function createSummaries({
  config,
  profileOf,
  nodes,
  health,
  presentRuns,
}: Needs<{ nodes: Nodes; health: Health; presentRuns: PresentRuns }>): Summaries {
  const evidenceMsOf = ({ name, reading }: NodeState): number =>
    Math.max(reading ? Date.parse(reading.time) : 0, presentRuns.newestMs(name));
  const isRecent = (timeMs: number): boolean => Date.now() - timeMs < config.server.staleAfterS * 1000;

  function of(node: NodeState): NodeSummary {
    const { name, simulated } = node;
    const { verdict, gpus } = health.now(node);
    const evidenceMs = evidenceMsOf(node);
    return {
      name,
      verdict,
      testedAt: presentRuns.of(name).findLast(({ outcome }) => outcome === 'done')?.time ?? null,
      fresh: isRecent(evidenceMs),
      evidenceAt: evidenceMs > 0 ? isoTime(evidenceMs) : null,
      simulated,
      agent: agentOf(node),
      gpus,
      scheduler: node.scheduler ?? null,
    };
  }

  return {
    of,
    isFresh: (node) => isRecent(evidenceMsOf(node)),
    detailOf: (node) => ({
      ...of(node),
      coverage: health.now(node).coverage,
      profile: profileOf(node.name)?.name ?? null,
      agentVersion: node.agentVersion ?? null,
      agentStatus: node.agentStatus ?? null,
      contactAt: node.contactMs === undefined ? null : isoTime(node.contactMs),
      reading: node.reading ?? null,
    }),
    all: () =>
      nodes
        .all()
        .sort((a, b) => byName.compare(a.name, b.name))
        .map(of),
  };
}
