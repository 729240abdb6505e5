import { type Campaign, campaignSchema } from '@gpuvitals/protocol';
import { prepared } from '../../base/database/prepared.ts';
import { type ReadingDependencies, readCampaign } from './reading.ts';

export interface CampaignQuery {
  limit: number;
  offset?: number;
  search?: string;
  signedOff?: boolean;
}

/** Newest first, without the standing one. */
export type ListCampaigns = (query: CampaignQuery) => Promise<Campaign[]>;

const SEARCHED_FIELDS = ['name', 'createdBy', 'signedBy', 'signedNote'];
const COUNT_RECHECKS = 'SELECT count(*) FROM Recheck WHERE campaign = ?';

export function createCampaignList(services: ReadingDependencies): ListCampaigns {
  const { db } = services;
  /** Counting a campaign's results reads them all, and those of one that has ended change only with its `stamp`. */
  const ended = new Map<string, { stamp: string; campaign: Campaign }>();

  async function entryOf(id: string, stamp: string): Promise<Campaign> {
    const known = ended.get(id);
    if (known?.stamp === stamp) return known.campaign;
    const row = await db.read.campaign.findUniqueOrThrow({ where: { id } });
    const campaign = campaignSchema.parse(await readCampaign(row, services));
    if (campaign.state !== 'running') ended.set(id, { stamp, campaign });
    return campaign;
  }

  return async ({ limit, offset, search, signedOff }) => {
    const rows = await db.read.campaign.findMany({
      select: { id: true, concludedAt: true, cancelledAt: true, signedAt: true },
      where: {
        signedAt: signedOff ? { not: null } : undefined,
        OR: search ? SEARCHED_FIELDS.map((field) => ({ [field]: { contains: search } })) : undefined,
      },
      orderBy: { createdAt: 'desc' },
      skip: offset,
      take: limit,
    });
    const rechecks = prepared<number>(db.sqlite, COUNT_RECHECKS).pluck();
    return Promise.all(rows.map((row) => entryOf(row.id, JSON.stringify([row, rechecks.get(row.id)]))));
  };
}
