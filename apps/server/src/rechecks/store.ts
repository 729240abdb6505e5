import type { ProbeOrder, Recheck, RecheckState } from '@gpuvitals/protocol';
import type { Prisma } from '../generated/client.ts';

export const UNFINISHED: RecheckState[] = ['waiting', 'running'];

type RecheckRow = Prisma.RecheckGetPayload<{ include: { targets: true } }>;

export function recheckOf({ id, createdAt, createdBy, probes, targets }: RecheckRow): Recheck {
  return {
    id,
    createdAt: createdAt.toISOString(),
    createdBy,
    probes: probes as ProbeOrder[],
    targets: targets.map(({ node, state, detail, updatedAt }) => ({
      node,
      state: state as RecheckState,
      detail,
      updatedAt: updatedAt.toISOString(),
    })),
  };
}
