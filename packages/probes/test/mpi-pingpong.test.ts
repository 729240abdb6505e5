import { linearRegression, linearRegressionLine, rSquared } from 'simple-statistics';
import { describe, expect, it } from 'vitest';
import { fitLine, fitPingpong, mpiPingpong, pingpongSizes } from '../src/index.ts';

const timed = (timeOf, sizes = 'classic') =>
  pingpongSizes(sizes).map((bytes, step) => ({ bytes, timeUs: timeOf(bytes, step) }));
const straight = (bytes) => 2 + bytes / 10_000;
const codesOf = (result) => mpiPingpong.problems(result).map(({ code }) => code);

describe('the ping-pong fit', () => {
  it('is the ordinary least-squares line', () => {
    const points = timed((bytes, step) => straight(bytes) + Math.sin(step), 'full');
    const pairs = points.map(({ bytes, timeUs }) => [bytes, timeUs]);
    const line = linearRegression(pairs);
    expect(fitLine(points)).toEqual({
      latencyUs: expect.closeTo(line.b, 8),
      usPerByte: expect.closeTo(line.m, 12),
      rSquared: expect.closeTo(rSquared(pairs, linearRegressionLine(line)), 10),
    });
  });

  it('gives latency, bandwidth and each time, labelled with the peer', () => {
    const result = mpiPingpong.result.parse(fitPingpong([timed(straight), timed(straight)], { peer: 'n2' }));
    const measurements = mpiPingpong.measurements(result);
    expect(measurements.slice(0, 2)).toMatchObject([
      { metric: 'mpi.latency', value: expect.closeTo(2), labels: { peer: 'n2' } },
      { metric: 'mpi.bandwidth', value: expect.closeTo(10), unit: 'GB/s' },
    ]);
    expect(measurements.filter(({ metric }) => metric === 'mpi.time')).toHaveLength(80);
    expect(measurements.at(-1).labels).toEqual({ peer: 'n2', bytes: '40000', pass: '2' });
    expect([result.ranges.length, result.caveat, codesOf(result)]).toEqual([1, undefined, []]);
  });

  it('says that a protocol switch bends the line, without blaming the node', () => {
    const result = fitPingpong([timed((bytes) => straight(bytes) + (bytes > 16_384 ? 9 : 0))]);
    expect(result.caveat).toMatch(/fits badly.*17000 bytes/);
    expect(codesOf(result)).toEqual([]);
  });

  it.each([
    ['noise', (bytes, step) => straight(bytes) + (step % 3) * 5, /fits badly/],
    ['a negative latency', (bytes) => 1 + (bytes / 5000) ** 2, /negative latency/],
    ['times that do not grow', () => 4000, /no bandwidth/],
  ])('warns of %s', (_what, timeOf, caveat) => {
    const result = mpiPingpong.result.parse(fitPingpong([timed(timeOf)]));
    expect(result.caveat).toMatch(caveat);
    expect(codesOf(result)).toEqual(['mpi.poor-fit']);
    expect(mpiPingpong.measurements(result).every(({ value }) => Number.isFinite(value))).toBe(true);
  });

  it('does not let a protocol switch excuse a time that is far out', () => {
    const bent = (bytes) => straight(bytes) + (bytes > 16_384 ? 9 : 0);
    const result = fitPingpong([timed(bent), timed((bytes) => (bytes === 20_000 ? 300 : bent(bytes)))]);
    expect(codesOf(result)).toEqual(['mpi.poor-fit']);
  });

  it('finds each protocol range from 0 bytes to 16 MiB', () => {
    const timeOf = (bytes) => (bytes <= 8192 ? 0.5 + bytes / 4000 : 6 + bytes / 20_000);
    expect(fitPingpong([timed(timeOf, 'full')], { sizes: 'full' }).ranges).toMatchObject([
      { fromBytes: 0, toBytes: 8192, latencyUs: expect.closeTo(0.5) },
      { fromBytes: 12_288, toBytes: 2 ** 24, latencyUs: expect.closeTo(6) },
    ]);
  });

  it('fails when bytes come back changed', () => {
    expect(codesOf(fitPingpong([timed(straight)], { badBytes: 1 }))).toEqual(['mpi.corrupt']);
  });
});
