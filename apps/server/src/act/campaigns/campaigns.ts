import { randomUUID } from 'node:crypto';
import { createQueue } from '@gpuvitals/common';
import {
  type CampaignDetail,
  type CampaignRequest,
  compressHostList,
  FAILED_RESULTS,
  InputError,
  type ProbeChoice,
  STANDING_CAMPAIGN,
  type StandingState,
} from '@gpuvitals/protocol';
import type { Audit } from '../../base/audit/audit.ts';
import type { Needs } from '../../base/core/core.ts';
import { asJson, type Transaction } from '../../base/database/database.ts';
import { found, HttpError } from '../../base/http/errors.ts';
import type { Campaign as CampaignRow, Prisma } from '../../generated/client.ts';
import type { Scheduling } from '../../receive/scheduler/scheduling.ts';
import type { Findings } from '../../store/findings/store.ts';
import type { Nodes } from '../../store/nodes/store.ts';
import type { PresentRuns } from '../../store/runs/present.ts';
import { placementOf } from '../rechecks/placement.ts';
import type { Rechecks } from '../rechecks/rechecks.ts';
import { MPI_PROBE } from '../rechecks/route.ts';
import { chooseNodes } from './choose-nodes.ts';
import type { CampaignChoice, GroupDependencies } from './group-results.ts';
import { createGroupRounds, withSpanningChecks } from './group-rounds.ts';
import { createCampaignList, type ListCampaigns } from './list.ts';
import { createPairRounds } from './pair-rounds.ts';
import { readCampaign, standingRow } from './reading.ts';
import { createStanding } from './standing.ts';

export interface Campaigns {
  create(request: CampaignRequest, by: string): Promise<CampaignDetail>;
  find(id: string): Promise<CampaignDetail | undefined>;
  list: ListCampaigns;
  standing(): Promise<StandingState>;
  /** Starts the next round of each campaign of pairs whose last has ended. */
  advancePairs(): Promise<void>;
  /** The same for site checks that span nodes. */
  advanceGroups(): Promise<void>;
  /** The standing campaign's step. */
  probeOldest(): Promise<void>;
  rerunFailures(id: string, by: string): Promise<CampaignDetail>;
  cancel(id: string, by: string): Promise<CampaignDetail>;
  signOff(id: string, by: string, note: string): Promise<CampaignDetail>;
}

type Change = (row: CampaignRow, now: CampaignDetail) => Promise<unknown>;

function failuresOf({ nodes }: CampaignDetail): string {
  return compressHostList(
    nodes.filter(({ result }) => FAILED_RESULTS.includes(result)).map(({ node }) => node),
  );
}

export function createCampaigns(
  services: Needs<{
    audit: Audit;
    findings: Findings;
    nodes: Nodes;
    presentRuns: PresentRuns;
    rechecks: Rechecks;
    scheduling: Scheduling;
  }> &
    GroupDependencies,
): Campaigns {
  const { config, db, events, audit, rechecks } = services;
  const advancePairs = createPairRounds(services);
  const advanceGroups = createGroupRounds(services);
  const standing = createStanding(services);
  const changes = createQueue();

  async function find(id: string): Promise<CampaignDetail | undefined> {
    if (id === STANDING_CAMPAIGN) return readCampaign(standingRow(services), services);
    const row = await db.read.campaign.findUnique({ where: { id } });
    if (!row) return undefined;
    const campaign = await readCampaign(row, services);
    return row.signedAt ? campaign : { ...campaign, openFindings: openFindingsOf(campaign) };
  }

  function openFindingsOf({ nodes }: CampaignDetail): CampaignDetail['openFindings'] {
    return nodes
      .flatMap(({ node }) => services.findings.open(node))
      .map(({ node, gpu, code, verdict, message }) => ({ node, gpu, code, verdict, message }));
  }

  async function announce(id: string): Promise<CampaignDetail> {
    events.emit('changed', { topic: 'rechecks' });
    return found(await find(id), `campaign ${id}`);
  }

  /** One at a time, so that a double click reruns once. */
  function change(id: string, work: Change): Promise<CampaignDetail> {
    return changes.add(async () => {
      if (id === STANDING_CAMPAIGN)
        throw new HttpError(409, 'The standing campaign follows its settings alone');
      const row = found(await db.read.campaign.findUnique({ where: { id } }), `campaign ${id}`);
      if (row.signedAt) throw new HttpError(409, `${row.signedBy} has signed this campaign off`);
      await work(row, await readCampaign(row, services));
      return announce(id);
    });
  }

  function updating(
    { id, name }: CampaignRow,
    data: Prisma.CampaignUpdateInput,
    actor: string,
    action: string,
  ): (tx: Transaction) => Promise<void> {
    return async (tx) => {
      await tx.campaign.update({ where: { id }, data });
      await audit.record({ actor, action, target: name, detail: id }, tx);
    };
  }

  async function create(request: CampaignRequest, by: string): Promise<CampaignDetail> {
    const { kind, probes, params, siteMps, concurrency = config.scheduler.campaignConcurrency } = request;
    const what = kind === 'pairs' ? { probes: [MPI_PROBE], params } : { probes, params, siteMps };
    const choice: ProbeChoice = { ...what, ...placementOf(request) };
    const { names, leftOut } = await chooseNodes(request, choice, services);
    const plan = withSpanningChecks(services, choice, names);
    const { single = choice.probes } = plan;
    const nodes = compressHostList(names);
    const name = request.name || `${kind === 'pairs' ? 'Pairs' : probes.join(', ')} on ${nodes.slice(0, 60)}`;
    const id = randomUUID();
    const made = { createdAt: new Date(), createdBy: by };
    async function store(tx: Transaction): Promise<void> {
      await tx.campaign.create({
        data: { id, name, kind, nodes, leftOut, choice: asJson(plan), concurrency, ...made },
      });
      await audit.record({ actor: by, action: 'campaign.create', target: nodes, detail: name }, tx);
    }
    if (kind === 'pairs') await db.write(store).then(advancePairs);
    else if (single.length === 0) await db.write(store).then(advanceGroups);
    else
      await rechecks.create({ ...choice, probes: single, nodes }, by, {
        campaign: id,
        concurrency,
        alongside: store,
      });
    return announce(id);
  }

  return {
    create,
    find,
    standing: standing.state,
    advancePairs,
    advanceGroups,
    probeOldest: standing.probeOldest,
    list: createCampaignList(services),

    rerunFailures: (id, by) =>
      change(id, (row, now) => {
        const nodes = failuresOf(now);
        if (row.kind === 'pairs')
          throw new HttpError(409, 'Pairs are retried by themselves. Start a new campaign');
        const choice = row.choice as unknown as CampaignChoice;
        const { single: probes = choice.probes } = choice;
        if (probes.length === 0)
          throw new HttpError(409, 'Groups are retried by themselves. Start a new campaign');
        if (now.state === 'running') throw new HttpError(409, 'This campaign is still running');
        if (!nodes) throw new HttpError(409, 'No node of this campaign has failed');
        const alongside = updating(row, { cancelledAt: null }, by, 'campaign.rerun');
        const options = { campaign: id, concurrency: row.concurrency, alongside };
        return rechecks.create({ ...choice, probes, nodes }, by, options);
      }),

    cancel: (id, by) =>
      change(id, async (row, now) => {
        if (now.state !== 'running') throw new HttpError(409, 'This campaign has already ended');
        await db.write(updating(row, { cancelledAt: new Date() }, by, 'campaign.cancel'));
        // A round that was being planned meanwhile is cancelled too.
        await Promise.all([advancePairs(), advanceGroups()]);
        for (const recheck of (await find(id))?.rechecks ?? []) await rechecks.cancel(recheck, by);
      }),

    signOff: (id, by, note) =>
      change(id, (row, now) => {
        if (now.state === 'running') throw new HttpError(409, 'This campaign is still running');
        const failures = failuresOf(now).slice(0, 500);
        if (failures && !note)
          throw new InputError(`${failures} did not pass. Say in a note why that is accepted`);
        const { nodes, pairs, usualPair, groups } = now;
        const signed = asJson({ nodes, pairs, usualPair, groups, openFindings: openFindingsOf(now) });
        const data = { signedBy: by, signedAt: new Date(), signedNote: note, signed };
        return db.write(updating(row, data, by, 'campaign.sign-off'));
      }),
  };
}
