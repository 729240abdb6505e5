import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError } from '@gpuvitals/protocol';
import { FILE_LIMITS } from './limits.ts';

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

async function* unzipped(source: Bytes): AsyncGenerator<Uint8Array> {
  const chunks = Readable.from(source, { highWaterMark: 1 })[Symbol.asyncIterator]();
  const { value: first } = await chunks.next();
  if (!first) return;
  async function* whole(head: Uint8Array): AsyncGenerator<Uint8Array> {
    yield head;
    yield* chunks;
  }
  const isGzip = first[0] === 0x1f && first[1] === 0x8b;
  // An error in either stream ends the iteration of the last, so the callback has nothing to do.
  yield* isGzip ? pipeline(whole(first), createGunzip(), () => {}) : whole(first);
}

/** The lines of UTF-8 text, gzipped or not, a chunk's worth at a time. A lone CR ends a line, as in a progress display. */
export async function* linesOf(source: Bytes, maxBytes = Infinity): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let bytes = 0;
  let unfinished = '';
  let endedInReturn = false;
  for await (const chunk of unzipped(source)) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw new InputError(`it holds more than the limit of ${maxBytes / 2 ** 20} MiB`);
    const text = decoder.decode(chunk, { stream: true });
    const lines = text.slice(endedInReturn && text.startsWith('\n') ? 1 : 0).split(/\r\n|\n|\r/);
    endedInReturn = text.endsWith('\r');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    if (unfinished.length > FILE_LIMITS.documentCharacters) {
      throw new InputError(`a line is longer than ${FILE_LIMITS.documentCharacters / 2 ** 20} MiB`);
    }
    yield lines;
  }
  if (unfinished) yield [unfinished];
}
