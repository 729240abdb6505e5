import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { nodeRecordSchema } from '@gpuvitals/protocol';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FORMATS, readFile } from '../src/index.ts';
import { fixture, fixturePath, read, SAVED_AT } from './support.ts';

const FIXTURES = readdirSync(fixturePath());

describe('reading a file', () => {
  it.each(FIXTURES)(
    'gives the same records of %s with CRLF, a byte-order mark or gzip, in any chunks',
    async (name) => {
      const clean = await read(fixture(name));
      expect(clean).toMatchObject({ errors: [], formats: [expect.any(String)] });
      expect(clean.records).not.toEqual([]);
      const windows = Buffer.from(`\ufeff${fixture(name).replaceAll('\n', '\r\n')}`);
      expect((await read(gzipSync(windows))).records).toEqual(clean.records);
      const bytes = [...windows].map((byte) => Buffer.of(byte));
      const inBytes = await readFile(bytes, { name: 'f', node: 'n1', savedAtMs: Date.parse(SAVED_AT) });
      expect(inBytes).toMatchObject({ records: clean.records, digest: clean.digest });
    },
  );

  it('finds several tools in one job log', async () => {
    const tools = ['dcgm.json', 'launch-latency.txt', 'nvidia-smi.xml', 'osu.txt', 'mpstest.txt'];
    const { runs, readings, errors } = await read(`{\n  echo start\n${tools.map(fixture).join('\nnext\n')}`);
    expect(errors).toEqual([]);
    expect(new Set(runs.map(({ probe }) => probe))).toEqual(
      new Set(['dcgm-diag', 'launch-latency', 'osu-latency', 'osu-bw', 'mps']),
    );
    expect(readings).toHaveLength(1);
  });

  it('sorts out the lines of nodes that pdsh has mixed', async () => {
    const lines = fixture('launch-latency.txt').trim().split('\n');
    const { runs } = await read(lines.flatMap((line) => [`gpu01: ${line}`, `gpu02: ${line}`]).join('\n'));
    expect(runs.map(({ node, measurements }) => [node, measurements.length])).toEqual([
      ['gpu01', 2],
      ['gpu02', 2],
    ]);
  });

  it('takes the node and time from the file, else from the options', async () => {
    const options = { node: 'other', timeMs: Date.parse('2024-01-01T00:00:00Z') };
    expect((await read(fixture('mpstest.txt'), options)).runs[0]).toMatchObject({
      node: 'gpu01',
      time: '2025-03-02T08:15:00.000Z',
    });
    expect((await read(fixture('sweep.txt'), options)).runs[0]).toMatchObject({
      node: 'other',
      time: '2024-01-01T00:00:00.000Z',
    });
    expect((await read(fixture('sweep.txt'), { node: undefined })).errors).toEqual([
      expect.stringContaining('--node'),
    ]);
  });

  it('keeps ids when an undated file is saved again, and tells apart repeats within it', async () => {
    const text = fixture('launch-latency.txt').repeat(2);
    const ids = async (options) => (await read(text, options)).runs.map(({ id }) => id);
    expect(await ids({ savedAtMs: 1e12 })).toEqual(await ids({}));
    expect(new Set([...(await ids({})), ...(await ids({ timeMs: 1e12 }))]).size).toBe(4);
  });

  it.each([
    ['an empty file', '', /^f: it is empty/],
    ['cut gzip', gzipSync(fixture('pong.txt')).subarray(0, 90), /damaged gzip/],
    ['a heading alone', 'CUDA_MPS_ACTIVE_THREAD_PERCENTAGE = 20\n', /holds no result/],
    ['deep JSON', `{"measurements": ${'['.repeat(100_000)}`, /nested more than 32/],
    ['deep XML', `<nvidia_smi_log>${'<a>'.repeat(99)}${'</a>'.repeat(99)}</nvidia_smi_log>`, /damaged XML/],
    ['cut JSON', fixture('dcgm.json').slice(0, 200), /^f:\d+: the JSON is damaged or cut short/],
  ])('names the cause for %s', async (_name, text, message) => {
    expect(await read(text)).toMatchObject({ records: [], errors: [expect.stringMatching(message)] });
  });

  it('lists the known formats for an unknown one', async () => {
    const { errors } = await read('Dear all,\n{"lunch": "at noon"}\n');
    for (const { title } of FORMATS) expect(errors[0]).toContain(title);
  });

  it('refuses a small gzip that unzips past the limit', async () => {
    const { errors } = await read(gzipSync(Buffer.alloc(2 ** 22, '\n')), { maxBytes: 2 ** 20 });
    expect(errors).toEqual(['f: it holds more than the limit of 1 MiB']);
  });

  it('counts the errors past the first twenty', async () => {
    const { errors } = await read(Array.from({ length: 500 }, (_, at) => `NVRM: Xid (PCI:${at}\n`).join(''));
    expect([errors[0], errors[20]]).toEqual([
      expect.stringMatching(/^f:1: cannot read an Xid/),
      'f: and 480 more',
    ]);
  });
});

describe('cut and shuffled input', () => {
  const sample = fc.constantFrom(...FIXTURES).map(fixture);
  const linesOf = (text) => text.split('\n');
  const damages = {
    cut: sample.chain((text) =>
      fc.tuple(fc.nat(text.length), fc.nat(text.length)).map(([a, b]) => text.slice(a % 3 ? 0 : a, b)),
    ),
    shuffled: sample.chain((text) =>
      fc.shuffledSubarray(linesOf(text + text)).map((lines) => lines.join('\n')),
    ),
    mixed: fc.shuffledSubarray(FIXTURES.map(fixture).flatMap(linesOf)).map((lines) => lines.join('\n')),
    'with odd numbers': fc
      .tuple(
        sample,
        fc.nat(80),
        fc.constantFrom('0', '-1', '1e999', '9'.repeat(400), 'nan', '', '__proto__', '\0'),
      )
      .map(([text, place, odd]) => {
        let seen = 0;
        return text.replace(/\d+(\.\d+)?/g, (number) => (seen++ === place ? odd : number));
      }),
  };

  it.each(Object.entries(damages))('gives valid records or an error when %s', async (_name, damaged) => {
    await fc.assert(
      fc.asyncProperty(damaged, async (text) => {
        const { records, errors, formats } = await read(text);
        for (const record of records) nodeRecordSchema.parse(JSON.parse(JSON.stringify(record)));
        const isQuietLog = formats.some((title) => title.startsWith('kernel log'));
        expect(records.length + errors.length > 0 || isQuietLog).toBe(true);
      }),
      { seed: 7, numRuns: Number(process.env.PROPERTY_RUNS ?? 300) },
    );
  });

  it('ends on long runs of one character after any format has opened', async () => {
    const long = [' ', '1', '1 ', '[', ',', 'N=1 '].map((piece) => piece.repeat(100_000)).join('\n');
    for (const name of FIXTURES) expect((await read(`${fixture(name)}${long}`)).name).toBe('f');
  });
});
