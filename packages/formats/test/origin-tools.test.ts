import { mpsStatusOf, recommendSweep } from '@gpuvitals/probes';
import { describe, expect, it } from 'vitest';
import { fixture, read } from './support.ts';

describe('MPSTest', () => {
  it('reads several hosts amid job output, and takes FAIL without a request for "off"', async () => {
    const { runs } = await read(fixture('mpstest.txt'));
    expect(
      runs.map(({ node, result }) => [node, ...result.gpus.map((gpu) => mpsStatusOf(result, gpu))]),
    ).toEqual([
      ['gpu01', 'working', 'working'],
      ['gpu02', 'off', 'off'],
      ['gpu03', 'serialized', 'not-attached'],
    ]);
    expect(runs.map(({ problems }) => problems.map(({ code }) => code))).toEqual([
      [],
      [],
      ['mps.serialized', 'mps.not-attached'],
    ]);
  });

  it('does not call a test done that is cut short or was aborted', async () => {
    const cut = fixture('mpstest.txt').split('\n').slice(0, 10).join('\n');
    const { runs } = await read(`${cut}\nDid not detect 4 GPU devices. Aborting\n`);
    expect(runs.map(({ node, outcome, gpus }) => [node, outcome, gpus.length])).toEqual([
      ['gpu01', 'error', 1],
      ['n1', 'error', 0],
    ]);
  });

  it('reports a status that it cannot read', async () => {
    const { errors } = await read(fixture('mpstest.txt').replace('PASS', 'PA'));
    expect(errors).toEqual([expect.stringMatching(/^f:9: cannot read .*MPS test status: PA"/)]);
  });
});

describe('the sweep', () => {
  it('gets its gains, with a nan cell left out and a short block noted', async () => {
    const { runs, values, problems, notes } = await read(fixture('sweep.txt'), { timeMs: 1e12 });
    expect(recommendSweep(runs[0].result, 'small').best).toMatchObject({
      percent: 50,
      clients: 2,
      gain: 1.6,
    });
    expect(values('sweep.runtime', { app: 'large', percent: '50' })).toEqual([300, 310.5]);
    expect(problems).toMatchObject([{ code: 'sweep.copy-failed', subject: 'large' }]);
    expect(notes).toEqual([expect.stringContaining('100% has 4 of 6 cells')]);
  });

  it('reports a time that it cannot read, and keeps two sweeps apart', async () => {
    expect((await read(fixture('sweep.txt').replace('125', '12x'))).errors).toEqual([
      'f:3: cannot read a run time from "small=12x"',
    ]);
    expect((await read(fixture('sweep.txt').repeat(2))).runs).toHaveLength(2);
  });
});

describe('ping-pong', () => {
  it('is fitted again through rank chatter, and a row of asterisks is noted', async () => {
    const { values, notes } = await read(fixture('pong.txt'));
    expect(values('mpi.latency')[0]).toBeCloseTo(2, 9);
    expect(values('mpi.bandwidth')[0]).toBeCloseTo(10, 9);
    expect(values('mpi.time', { pass: '2' })).toEqual([2.1, 2.2, 2.3, 2.5]);
    expect(notes).toContainEqual(expect.stringMatching(/^f:\d+: .*asterisks/));
  });

  it('reports a damaged row', async () => {
    const { errors } = await read(fixture('pong.txt').replace('2.30', '2.3x'));
    expect(errors).toEqual([expect.stringMatching(/^f:20: cannot read a message time/)]);
  });
});

describe('launch latency', () => {
  it('gives each GPU its latency, on the node that a line names', async () => {
    const { runs, values } = await read(fixture('launch-latency.txt').replace(/^(?=.)/gm, '[nid07] '));
    expect(runs).toMatchObject([{ node: 'nid07', probe: 'launch-latency', outcome: 'done' }]);
    expect(values('launch.sync')).toEqual([8.25, 9.5]);
  });

  it('is not done where a GPU that was found has no line', async () => {
    const { runs } = await read(fixture('launch-latency.txt').replace('Found 2', 'Found 4'));
    expect(runs).toMatchObject([{ outcome: 'error', reason: expect.stringContaining('2 of 4') }]);
  });
});
