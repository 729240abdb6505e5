import type { SearchHit } from '@gpuvitals/protocol';
import type { Needs } from '../services.ts';

const MOST_HITS = 6;

/** GPUs by a part of their UUID or serial number. */
export async function search({ nodes }: Needs<'nodes'>, text: string): Promise<SearchHit[]> {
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
