import {
  type Finding,
  type GpuSummary,
  isoTime,
  type NodeDetail,
  type NodeSummary,
  type ProbedGpu,
  worstVerdict,
} from '@gpuvitals/protocol';
import { SILENCE_SOURCE } from '../link/problems.ts';
import type { Needs } from '../services.ts';
import type { NodeState } from './store.ts';

export interface Summaries {
  of(node: NodeState): NodeSummary;
  detailOf(node: NodeState): NodeDetail;
  /** In order of name. */
  all(): NodeSummary[];
}

function agentOf({ connected, agentStatus, contactMs }: NodeState): NodeSummary['agent'] {
  if (connected) return agentStatus?.paused ? 'paused' : 'connected';
  return contactMs === undefined ? 'none' : 'away';
}

function concerns(finding: Finding, gpu: ProbedGpu): boolean {
  if (finding.uuid && gpu.uuid) return finding.uuid === gpu.uuid;
  return finding.gpu !== null && finding.gpu === gpu.index;
}

const byName = new Intl.Collator('en', { numeric: true });

export function createSummaries({
  config,
  profileOf,
  nodes,
  findings,
  presentRuns,
}: Needs<'nodes' | 'findings' | 'presentRuns'>): Summaries {
  function of(node: NodeState): NodeSummary {
    const { name, reading, simulated } = node;
    const runs = presentRuns.stateOf(name);
    // Silence is a matter of freshness, which is kept apart from the verdict.
    const open = findings.open(name).filter(({ source }) => source !== SILENCE_SOURCE);
    const wasRead = (reading?.gpus.length ?? 0) > 0;

    const gpus = (wasRead ? reading?.gpus : runs?.gpus)?.map((gpu): GpuSummary => {
      const hasPassed = wasRead || runs?.passedGpus.has(gpu.index);
      const faults = open.filter((finding) => concerns(finding, gpu)).map(({ verdict }) => verdict);
      const verdict = worstVerdict([hasPassed ? 'pass' : 'unrated', ...faults]);
      return { index: gpu.index, uuid: gpu.uuid, model: gpu.model, verdict };
    });
    const evidenceMs = Math.max(reading ? Date.parse(reading.time) : 0, runs?.newestMs ?? 0);
    return {
      name,
      verdict: worstVerdict([
        wasRead || runs?.hasPassed ? 'pass' : 'unrated',
        ...open.map(({ verdict }) => verdict),
      ]),
      fresh: Date.now() - evidenceMs < config.server.staleAfterS * 1000,
      evidenceAt: evidenceMs > 0 ? isoTime(evidenceMs) : null,
      simulated,
      agent: agentOf(node),
      gpus: gpus?.sort((a, b) => (a.index ?? Infinity) - (b.index ?? Infinity)) ?? [],
      scheduler: node.scheduler ?? null,
    };
  }

  return {
    of,
    detailOf: (node) => ({
      ...of(node),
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
