import { readFileSync } from 'node:fs';
import { type ReadOptions, readFile } from '../src/index.ts';

process.env.TZ = 'UTC';

export const SAVED_AT = '2025-06-01T00:00:00.000Z';

export const fixturePath = (name = '') => new URL(`fixtures/${name}`, import.meta.url);
export const fixture = (name: string) => readFileSync(fixturePath(name), 'utf8');

/** Reads text as a file named `f` from the node `n1`, with its records sorted by kind. */
export async function read(text: string | Buffer, options: Partial<ReadOptions> = {}) {
  const file = await readFile([Buffer.from(text)], {
    name: 'f',
    node: 'n1',
    savedAtMs: Date.parse(SAVED_AT),
    ...options,
  });
  const ofKind = (kind) => file.records.filter((record) => record.kind === kind).map(({ data }) => data);
  const runs = ofKind('run');
  const measurements = runs.flatMap((run) => run.measurements);
  const values = (metric: string, labels = {}) =>
    measurements
      .filter(
        (each) =>
          each.metric === metric &&
          Object.entries(labels).every(([name, text]) => each.labels[name] === text),
      )
      .map(({ value }) => value);
  const problems = runs.flatMap((run) => run.problems);
  return {
    ...file,
    runs,
    readings: ofKind('reading'),
    events: ofKind('event'),
    measurements,
    problems,
    values,
  };
}
