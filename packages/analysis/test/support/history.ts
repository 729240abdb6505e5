import { randomLcg, randomNormal } from 'd3-random';
import { configSchema } from '../../../config/src/index.ts';
import { judgeRecords } from '../../src/index.ts';

const START_MS = Date.UTC(2025, 0, 1);
let runCount = 0;

export const timeAt = (hours) => new Date(START_MS + hours * 3_600_000).toISOString();

export function run(fields = {}) {
  const blank = {
    probe: 'compute',
    node: 'n0',
    time: timeAt(0),
    durationMs: 1,
    outcome: 'done',
    recheck: null,
  };
  const data = {
    ...blank,
    id: `run-${runCount++}`,
    gpus: [],
    setup: {},
    measurements: [],
    problems: [],
    ...fields,
  };
  return { kind: 'run', data };
}

export function measurement(fields = {}) {
  return { gpu: 0, metric: 'kernel.rate', value: 100, unit: 'GB/s', labels: {}, ...fields };
}

/**
 * A run for each node and round. `speed`, `measured` and `ran` get `{ node, gpu, round }`: the first gives a
 * factor on the speed, and the others more fields for the measurement and the run.
 */
export function history(options = {}) {
  const { nodes = 20, gpus = 4, rounds = 20, hours = 24, spread = 0.01, noise = 0.002, seed = 1 } = options;
  const { speed = () => 1, measured = () => ({}), ran = () => ({}), unit = 'GB/s' } = options;
  const normal = randomNormal.source(randomLcg(seed))();
  const usual = Array.from({ length: nodes * gpus }, () => 100 * Math.exp(spread * normal()));
  return Array.from({ length: rounds * nodes }, (_, position) => {
    const [round, node] = [Math.floor(position / nodes), position % nodes];
    const measurements = Array.from({ length: gpus }, (_, gpu) => {
      const rate = usual[node * gpus + gpu] * Math.exp(noise * normal()) * speed({ node, gpu, round });
      const value = unit.endsWith('/s') ? rate : 1e4 / rate;
      return measurement({ gpu, value, unit, ...measured({ node, gpu, round }) });
    });
    const time = timeAt(hours * (round + node / nodes / 2));
    return run({ node: `n${node}`, time, measurements, ...ran({ node, round }) });
  });
}

export const judge = (records, settings = {}) => judgeRecords(records, configSchema.parse(settings));

/** The findings as "n3/1 fail", or "fleet warn". */
export function flagged(records, settings) {
  const { findings } = judge(records, settings);
  return findings.map(({ node, gpu, verdict }) => `${node ? `${node}/${gpu}` : 'fleet'} ${verdict}`).sort();
}

/** A speed factor for GPU 1 of node 3 alone. */
export const oneGpu = (speedAt) => (at) => (at.node === 3 && at.gpu === 1 ? speedAt(at.round) : 1);
export const from = (first, speed) => (round) => (round >= first ? speed : 1);
