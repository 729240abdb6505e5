import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Sample } from '@gpuvitals/analysis';
import { parse } from 'csv-parse/sync';

/** Run times from github.com/hal-uw/blox-pal (MIT), under `aggregated_data/`. */
export interface RealFleet {
  name: string;
  file: string;
  /** The starts of the UUIDs that must be flagged, and of those that may warn. Model-labelled. */
  slow: string[];
  mild: string[];
}

export const REAL_FLEETS: readonly RealFleet[] = [
  {
    name: 'SGEMM, 392 V100s',
    file: 'sgemm-longhorn-agg.csv.gz',
    slow: ['GPU-87570fdd'],
    mild: ['GPU-bf17fd1b', 'GPU-01f6142b', 'GPU-8bd5126e'],
  },
  {
    name: 'ResNet, 219 A100s',
    file: 'resnet-ls6-agg.csv',
    slow: ['c316-8-', 'c317-12-'],
    mild: ['c316-2-0', 'c316-3-0'],
  },
  { name: 'PageRank, 172 V100s', file: 'pagerank-longhorn-agg.csv', slow: [], mild: [] },
  { name: 'PageRank, 248 GPUs', file: 'frontera-pagerank-agg.csv', slow: [], mild: [] },
];

/** Every row, repeats included.  */
export function readRealFleet(folder: string, { file }: RealFleet): Sample[] {
  const bytes = readFileSync(join(folder, file));
  const rows = parse<Record<string, string>>(file.endsWith('.gz') ? gunzipSync(bytes) : bytes, {
    columns: true,
  });
  const samples = rows.map(
    ({ uuid = '', cabinet, node, device, perf, ts, run }, position): Sample => ({
      node: node === '-1' ? 'unknown' : `${cabinet}-${node}`,
      gpu: device === undefined ? null : Number(device),
      uuid,
      metric: 'workload.time',
      value: Number(perf),
      unit: 's',
      labels: {},
      timeMs: Math.max(0, Number(ts ?? run ?? 0)) * 1000,
      run: String(position),
      setup: {},
      simulated: false,
    }),
  );
  return samples.sort((a, b) => a.timeMs - b.timeMs);
}
