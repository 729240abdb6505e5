import {
  CAMPAIGN_RESULTS,
  type Campaign,
  type CampaignDetail,
  type CampaignResults,
  DAY_MS,
  expandHostList,
  type LeftOut,
  type ProbeChoice,
  STANDING_CAMPAIGN,
} from '@gpuvitals/protocol';
import type { Needs } from '../../base/core/core.ts';
import type { Campaign as CampaignRow } from '../../generated/client.ts';
import type { Nodes } from '../../store/nodes/store.ts';

import { SERVER_ITSELF } from '../rechecks/rechecks.ts';
import { type CampaignChoice, type GroupDependencies, resultsWithGroups } from './group-results.ts';
import { pairResults, readPairProgress } from './pair-results.ts';
import { suiteResults } from './suite-results.ts';
import { isUnfinished, loadTries, type Try } from './tries.ts';

export type ReadingDependencies = Needs<{ nodes: Nodes }> & GroupDependencies;

const spansNodes = ({ choice }: CampaignRow): boolean =>
  (choice as unknown as CampaignChoice).spanning !== undefined;

/** The standing campaign has no row: it is its settings, and its rechecks of the last day. */
export function standingRow({ config }: ReadingDependencies): CampaignRow {
  const { suite, concurrency } = config.scheduler.standing;
  const made = { createdAt: new Date(Date.now() - DAY_MS), createdBy: SERVER_ITSELF };
  const never = { concludedAt: null, cancelledAt: null, signedAt: null };
  const unsigned = { signedBy: null, signedNote: null, signed: null };
  const plan = { kind: 'standing', nodes: '', leftOut: null, choice: { probes: [suite] }, concurrency };
  return { id: STANDING_CAMPAIGN, name: 'Standing campaign', ...plan, ...made, ...never, ...unsigned };
}

function stateOf(row: CampaignRow, tries: readonly Try[]): Campaign['state'] {
  if (row.signedAt) return 'signed-off';
  if (tries.some(isUnfinished)) return 'running';
  if (row.cancelledAt) return 'cancelled';
  return (row.kind === 'suite' && !spansNodes(row)) || row.concludedAt ? 'finished' : 'running';
}

async function resultsOf(
  row: CampaignRow,
  tries: Try[],
  services: ReadingDependencies,
): Promise<CampaignResults> {
  const { config, db } = services;
  if (row.signed) return row.signed as unknown as CampaignResults;
  if (spansNodes(row)) return resultsWithGroups(services, row, tries, stateOf(row, tries));
  if (row.kind !== 'pairs') return suiteResults(tries);
  const standing = await readPairProgress(db.read, expandHostList(row.nodes), tries, config.scheduler.pairs);
  return pairResults(standing, stateOf(row, tries));
}

/** Worked out from its rechecks and runs each time, until a sign-off freezes it. */
export async function readCampaign(row: CampaignRow, services: ReadingDependencies): Promise<CampaignDetail> {
  const { id, name, concurrency, createdAt, createdBy, signedAt, signedBy, signedNote } = row;
  const tries = await loadTries(services.db.read, id, createdAt.getTime());
  const results = await resultsOf(row, tries, services);
  const counts = CAMPAIGN_RESULTS.map((each) => [
    each,
    results.nodes.filter(({ result }) => result === each).length,
  ]);
  return {
    id,
    name,
    kind: row.kind as Campaign['kind'],
    probes: (row.choice as ProbeChoice).probes,
    concurrency,
    simulated: results.nodes.some(({ node }) => services.nodes.find(node)?.simulated),
    createdAt: createdAt.toISOString(),
    createdBy,
    state: stateOf(row, tries),
    rechecks: [...new Set(tries.map(({ recheckId }) => recheckId))],
    counts: Object.fromEntries(counts),
    leftOut: (row.leftOut as LeftOut[] | null) ?? [],
    signOff: signedAt && { by: signedBy ?? '', time: signedAt.toISOString(), note: signedNote ?? '' },
    ...results,
  };
}
