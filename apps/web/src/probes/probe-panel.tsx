import type { ProbeDefinition } from '@gpuvitals/probes';
import type { StoredRun } from '@gpuvitals/protocol';
import type { ReactNode } from 'react';
import { RunLink } from '../components/links.tsx';
import { Ago } from '../components/time.tsx';

/** What draws one run's raw result, on its node's page and on its own. */
export interface ResultPanelProps {
  run: StoredRun;
}

/** Undefined where the run has no result, or one from a release that this page does not know. */
export function resultOf<Result>(
  probe: ProbeDefinition<unknown, Result>,
  run: StoredRun,
): Result | undefined {
  return probe.result.safeParse(run.result).data;
}

/** For a panel's note: when, with the way to the raw result. */
export function RunAge({ run }: ResultPanelProps): ReactNode {
  return (
    <RunLink id={run.id}>
      <Ago at={run.time} />
    </RunLink>
  );
}
