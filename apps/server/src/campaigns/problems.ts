import type { FindingKind, Problem } from '@gpuvitals/protocol';
import { type End, isBad, type PairBaseline, partnerOf } from '@gpuvitals/scheduler';
import { describePair } from './pair-results.ts';

const SLOW_END: FindingKind = {
  code: 'mpi.slow-end',
  title: 'A node is slow to other nodes',
  meaning:
    'MPI between it and two partners was slow or broken, and at least one of them is good with others.',
  action: 'Check its network adapters, cables and switch ports. Then test it in a campaign of pairs.',
};

export const PAIR_FINDINGS: readonly FindingKind[] = [SLOW_END];

export function slowEndProblem({ node, pairs }: End, usual: PairBaseline): Problem {
  const partners = [...new Set(pairs.filter(isBad).map((pair) => partnerOf(node, pair)))].join(' and ');
  const latencyUs = pairs.findLast(isBad)?.latencyUs;
  const figures =
    latencyUs && usual.latencyUs
      ? `: ${latencyUs.toFixed(1)} µs, where the usual pair takes ${usual.latencyUs.toFixed(1)} µs`
      : '';
  return {
    gpu: null,
    code: SLOW_END.code,
    verdict: 'fail',
    message: `${node} is the faulty end of its pairs with ${partners}${figures}.`,
    action: SLOW_END.action,
    evidence: pairs.map((pair) => describePair(node, pair)),
  };
}
