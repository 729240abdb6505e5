import { compressHostList, type SearchHit } from '@gpuvitals/protocol';
import type { Needs } from '../services.ts';

const MOST_HITS = 6;

/** GPUs by a part of their UUID or serial number. */
function gpuHits({ nodes }: Needs<'nodes'>, text: string): SearchHit[] {
  const part = text.toLowerCase();
  return nodes
    .all()
    .flatMap(({ name, reading }) =>
      (reading?.gpus ?? []).flatMap(({ uuid, serial, index }): SearchHit[] =>
        uuid && `${uuid} ${serial ?? ''}`.toLowerCase().includes(part)
          ? [{ kind: 'gpu', id: uuid, detail: `${name} GPU ${index}` }]
          : [],
      ),
    )
    .slice(0, MOST_HITS);
}

async function jobHits({ jobs }: Needs<'jobs'>, text: string): Promise<SearchHit[]> {
  return (await jobs.list({ search: text, limit: MOST_HITS })).map(({ id, user, nodes, simulated }) => {
    const where = compressHostList(nodes).slice(0, 60) || 'no node yet';
    return { kind: 'job', id, detail: `${simulated ? 'Simulated job' : 'Job'} · ${user} · ${where}` };
  });
}

export async function search(services: Needs<'nodes' | 'jobs'>, text: string): Promise<SearchHit[]> {
  return [...(await jobHits(services, text)), ...gpuHits(services, text)];
}
