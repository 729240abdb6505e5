import { describe, expect, it } from 'vitest';
import { mpsSweep, recommendSweep, sweepGains } from '../src/index.ts';

const cell = (percent, clients, ...rounds) => ({
  app: 'a',
  percent,
  clients,
  roundsS: rounds.map((round) => [round].flat()),
});
const recommend = (...cells) => recommendSweep({ cells }, 'a');

describe('a sweep', () => {
  it('rates each cell against one copy at 100%', () => {
    const cells = [cell(100, 1, 10), cell(40, 4, [19, 21, 20, 20])];
    expect(sweepGains({ cells }, 'a')[1]).toMatchObject({ runtimeS: 20, gain: 2 });
    expect(mpsSweep.measurements({ cells }).at(-1)).toMatchObject({
      metric: 'sweep.gain',
      labels: { app: 'a', percent: '40', clients: '4' },
    });
  });

  it('never averages a cell in which a copy failed', () => {
    const cells = [cell(100, 1, 10), cell(40, 2, 15), { ...cell(40, 8, 1), failure: 'copy 3 exited with 1' }];
    expect(recommend(...cells).best.clients).toBe(2);
    expect(mpsSweep.measurements({ cells })).toHaveLength(4);
    expect(mpsSweep.problems({ cells })).toMatchObject([{ evidence: ['40%, N=8: copy 3 exited with 1'] }]);
  });

  it('knows no gain without its baseline', () => {
    expect(recommend(cell(40, 2, 15))).toBeUndefined();
  });

  it('claims no interval for cells that ran once', () => {
    const { margin, advice } = recommend(cell(100, 1, 10), cell(40, 4, 20));
    expect(margin).toBeUndefined();
    expect(advice).toMatch(/^Run 4 copies at 40%: 2.00 times.*uncertainty is unknown/);
  });

  it('takes its interval from repeated rounds, and names an equal with fewer copies', () => {
    const { margin, ties, advice } = recommend(
      cell(100, 1, 9.5, 10, 10.5),
      cell(70, 2, 19, 20, 21),
      cell(70, 4, 19.95, 21, 22.05),
      cell(40, 8, 38, 40, 42),
    );
    // Gain 2 × t(8) 2.31 × 5% × √(1/3 + 1/3)
    expect(margin).toBeCloseTo(0.189, 2);
    expect(ties.map(({ clients }) => clients)).toEqual([4]);
    expect(advice).toContain('fewer copies: 4 copies at 70%');
  });

  it('advises against sharing for a gain within the noise', () => {
    expect(recommend(cell(100, 1, 9, 11), cell(100, 2, 18, 20)).advice).toMatch(/^Run one copy at 100%/);
  });

  it('takes names from the server, never commands', () => {
    expect(mpsSweep.params.safeParse({ apps: ['x=./run.sh'] }).success).toBe(false);
  });
});
