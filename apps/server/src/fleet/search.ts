import { compressHostList, type SearchHit } from '@gpuvitals/protocol';
import { searchGpus } from '../health/gpus.ts';
import type { Needs } from '../services.ts';

const MOST_HITS = 6;

async function jobHits({ jobs }: Needs<'jobs'>, text: string): Promise<SearchHit[]> {
  return (await jobs.list({ search: text, limit: MOST_HITS })).map(({ id, user, nodes, simulated }) => {
    const where = compressHostList(nodes).slice(0, 60) || 'no node yet';
    return { kind: 'job', id, detail: `${simulated ? 'Simulated job' : 'Job'} · ${user} · ${where}` };
  });
}

export async function search(services: Needs<'nodes' | 'jobs'>, text: string): Promise<SearchHit[]> {
  return [...(await jobHits(services, text)), ...(await searchGpus(services, text, MOST_HITS))];
}
