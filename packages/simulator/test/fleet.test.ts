import { PROBES } from '@gpuvitals/probes';
import { LIMITS, nodeRecordSchema } from '@gpuvitals/protocol';
import { describe, expect, it } from 'vitest';
import { DERECHO } from '../src/derecho.ts';
import { createFleet } from '../src/fleet.ts';
import { pastOf, presentOf } from '../src/history.ts';

const DAY = 86_400_000;
const NOW = Date.parse('2026-06-10T12:00:00Z');
const fleetOf = (options = {}) => createFleet({ scenario: DERECHO, startedAtMs: NOW, ...options });
const fleet = fleetOf();
const run = (node, id, { params = {}, at = NOW } = {}) => fleet.run(node, { id, params }, at);
const values = ({ measurements }, name) =>
  measurements.filter(({ metric }) => metric === name).map(({ value }) => value);

describe('a simulated fleet', () => {
  it('is the same for the same seed, and differs for another', () => {
    const sample = (seed) => presentOf(fleetOf({ seed }), 'deg0002', 1).map(({ make }) => make());
    expect(sample(7)).toEqual(sample(7));
    expect(sample(7)).not.toEqual(sample(8));
  });

  it('measures the same for the same seed, on any day', () => {
    const measured = (startedAtMs) =>
      presentOf(fleetOf({ startedAtMs }), 'deg0002', 1).flatMap(({ make }) => make().data.measurements ?? []);
    expect(measured(NOW)).not.toEqual([]);
    expect(measured(NOW + 200 * DAY)).toEqual(measured(NOW));
  });

  it.each(PROBES.map(({ id }) => id))('gives a sound, labelled %s run on a healthy node', (id) => {
    const result = run('deg0002', id);
    expect(result).toMatchObject({ outcome: 'done', simulated: true, problems: [] });
    expect(result.measurements).not.toEqual([]);
  });

  it('never passes a probe that it does not know, or wrong parameters', () => {
    expect(run('deg0002', 'future').outcome).toBe('skipped');
    expect(run('deg0002', 'mps', { params: { clients: 999 } }).outcome).toBe('error');
  });

  it.each(['deg0001', 'deg0017', 'deg0063', 'deg0072'])(
    'gives %s a history that the protocol takes',
    (node) => {
      const records = [...presentOf(fleet, node, 90), ...pastOf(fleet, node, 90)].map(({ make }) => make());
      expect(records.flatMap((record) => nodeRecordSchema.safeParse(record).error?.issues ?? [])).toEqual([]);
      const ids = records.flatMap(({ data }) => data.id ?? []);
      expect(new Set(ids).size).toBe(ids.length);
      expect(JSON.stringify(presentOf(fleet, node, 90).map(({ make }) => make())).length).toBeLessThan(
        LIMITS.messageBytes,
      );
    },
  );

  it('halves copies over a narrow link, from the day it narrowed', () => {
    expect(fleet.reading('deg0041', NOW).gpus.map(({ pcie }) => pcie.width)).toEqual([16, 16, 8, 16]);
    expect(values(run('deg0041', 'bandwidth'), 'bandwidth.h2d')[2]).toBeCloseTo(12.9, 0);
    expect(values(run('deg0041', 'bandwidth', { at: NOW - 9 * DAY }), 'bandwidth.h2d')[2]).toBeCloseTo(
      25.4,
      0,
    );
  });

  it('moves a GPU between nodes', () => {
    const uuid = (node, gpu, at) => fleet.reading(node, at).gpus[gpu].uuid;
    expect(uuid('deg0012', 0, NOW)).toBe(uuid('deg0050', 3, NOW - 60 * DAY));
    expect(uuid('deg0050', 3, NOW)).toBe(uuid('deg0012', 0, NOW - 60 * DAY));
  });

  it('slows a pair that has a slow end', () => {
    const latency = (node, peer) => values(run(node, 'mpi-pingpong', { params: { peer } }), 'mpi.latency')[0];
    expect(latency('deg0023', 'deg0024') / latency('deg0023', 'deg0022')).toBeGreaterThan(2.5);
  });

  it("fails MPS only in the job, where the site's daemon is misplaced", () => {
    expect(run('deg0029', 'mps', { params: { source: 'job' } }).problems[0].code).toBe('mps.not-attached');
    expect(run('deg0029', 'mps').problems).toEqual([]);
    const off = run('deg0029', 'mps', { params: { source: 'job', requested: false } });
    expect(off).toMatchObject({ problems: [], result: { requested: false, daemon: 'none' } });
  });

  it('finds each running job by its id, and shows it in the readings of all its nodes', () => {
    const jobs = fleet.nodes.flatMap((node) => fleet.jobAt(node, NOW) ?? []);
    expect(jobs.length).toBeGreaterThan(30);
    for (const job of jobs) {
      expect(fleet.findJob(job.id, NOW + 3 * DAY)).toEqual(job);
      for (const node of job.nodes) expect(fleet.reading(node, NOW).gpus[0].processes[0].job).toBe(job.id);
    }
    expect(fleet.findJob('nonsense', NOW)).toBeUndefined();
  });
});
