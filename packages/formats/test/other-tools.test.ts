import { describe, expect, it } from 'vitest';
import { fixture, read } from './support.ts';

describe('other tools', () => {
  it('keeps OSU and Intel figures out of our fitted latency and bandwidth', async () => {
    const { measurements, values } = await read(
      fixture('osu.txt') + fixture('imb.txt').replace(/.*/, '# Benchmarks'),
    );
    expect(values('osu.latency', { buffers: 'D-D' })).toEqual([2.1]);
    expect(measurements.filter(({ metric }) => /^mpi\.(latency|bandwidth)/.test(metric))).toEqual([]);
    expect([values('osu.bandwidth'), values('imb.latency'), values('imb.bandwidth')]).toEqual([
      [22],
      [1.5],
      [0.512],
    ]);
  });

  it("reads nvbandwidth's matrices, with host copies as our own metric", async () => {
    const { values, runs } = await read(fixture('nvbandwidth.txt'));
    expect(values('bandwidth.h2d')).toEqual([25.1, 12.4]);
    expect(values('nvbandwidth.device_to_device_memcpy_read_ce', { peer: '1' })).toEqual([92]);
    expect(runs[0].setup).toEqual({ driver: '580.65.06' });
  });

  it.each([
    ['nccl.txt', { code: 'nccl.wrong-values', gpu: null }],
    ['gpu-burn.txt', { code: 'gpu-burn.faulty', gpu: 1, uuid: expect.stringMatching(/^GPU-00000001/) }],
    ['dcgm.json', { code: 'dcgm.failed', gpu: 1, message: expect.stringContaining('double-bit') }],
    [
      'reframe.txt',
      { code: 'reframe.out-of-bounds', message: expect.stringContaining('9 us, above the bound of 8.8') },
    ],
  ])("keeps the tool's own failure in %s", async (name, problem) => {
    expect((await read(fixture(name))).problems).toMatchObject([{ ...problem, verdict: 'fail' }]);
  });

  it.each([
    { validation: 'Pass', problems: [] },
    { validation: 'Fail', problems: [{ code: 'osu.invalid-data', verdict: 'fail' }] },
  ])("heeds $validation in OSU's validation column", async ({ validation, problems }) => {
    const file = await read(fixture('osu.txt').replace('2.90', `2.90      ${validation}`));
    expect(file).toMatchObject({ errors: [], problems });
  });

  it.each(['nccl.txt', 'gpu-burn.txt', 'nvbandwidth.txt'])(
    'does not call %s done without its last line',
    async (name) => {
      expect((await read(fixture(name).replace(/.*\n$/, ''))).runs).toMatchObject([{ outcome: 'error' }]);
    },
  );

  it.each([
    ['osu.txt', '2.90', 5],
    ['imb.txt', '512.00', 5],
    ['nvbandwidth.txt', '12.40', 10],
    ['nccl.txt', '34.95      3', 6],
    ['reframe.txt', '8.8', 3],
  ])('reports a damaged row of %s', async (name, value, line) => {
    const { errors } = await read(fixture(name).replace(value, value.replace('.', '..')));
    expect(errors).toEqual([expect.stringMatching(`^f:${line}: cannot read`)]);
  });
});
