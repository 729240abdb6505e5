import { exitCodeOf } from '@gpuvitals/protocol';
import { describe, expect, it } from 'vitest';
import { judge, measurement, run, timeAt } from './support/history.ts';

const problem = {
  gpu: 1,
  code: 'memory.corrupt',
  verdict: 'fail',
  message: 'Bad bytes.',
  action: 'Replace it.',
};
const memoryRun = (fields) => run({ probe: 'memory', gpus: [{ index: 0 }, { index: 1 }], ...fields });

describe("a run's own problems", () => {
  it.each([
    { later: 'a clean run on that GPU', fields: {}, open: 0 },
    { later: 'the same problem', fields: { problems: [problem] }, open: 1 },
    { later: 'a run on another GPU', fields: { gpus: [{ index: 0 }] }, open: 1 },
    { later: 'a run on another node', fields: { node: 'n1' }, open: 1 },
    { later: 'another probe', fields: { probe: 'compute' }, open: 1 },
    { later: 'a timeout', fields: { outcome: 'timeout', gpus: [] }, open: 1 },
    { later: 'rows from a file', fields: { measurements: [measurement({ gpu: 1 })] }, open: 1 },
    { later: 'a simulated run', fields: { simulated: true }, open: 1 },
  ])('leave $open open after $later', ({ fields, open }) => {
    const records = [memoryRun({ time: timeAt(1), ...fields }), memoryRun({ problems: [problem] })];
    expect(judge(records).findings).toHaveLength(open);
  });

  it.each([
    { uuid: 'GPU-a', open: 0 },
    { uuid: 'GPU-b', open: 1 },
  ])('of GPU-a, with no index, leave $open open after a clean run on $uuid', ({ uuid, open }) => {
    const records = [
      memoryRun({ problems: [{ ...problem, gpu: null, uuid: 'GPU-a' }] }),
      memoryRun({ time: timeAt(1), gpus: [{ index: null, uuid }] }),
    ];
    expect(judge(records).findings).toHaveLength(open);
  });
});

describe('a probe that only checks function', () => {
  const errors = (value) => [measurement({ metric: 'memory.errors', unit: 'count', value })];
  const clean = memoryRun({ result: {}, measurements: errors(0) });

  it('passes when it ran with no problem', () => {
    expect(judge([clean]).verdict).toBe('pass');
  });

  it.each(['skipped', 'timeout', 'error'])('is no pass when its outcome is %s', (outcome) => {
    const report = judge([clean, run({ probe: 'mps', outcome })]);
    expect([report.verdict, report.runs[1].verdict, exitCodeOf(report)]).toEqual(['unrated', 'unrated', 3]);
  });

  it('is unrated where only its numbers are known', () => {
    expect(judge([memoryRun({ measurements: errors(0) })]).verdict).toBe('unrated');
  });

  it('is not held back by a probe that does not apply', () => {
    expect(judge([clean, run({ outcome: 'skipped', notApplicable: true })]).verdict).toBe('pass');
  });
});

describe('passive evidence', () => {
  const reading = (gpus) => ({ kind: 'reading', data: { node: 'n0', time: timeAt(0), gpus } });

  it.each([
    { when: 'a sound GPU was read', gpus: [{ index: 0, tempCelsius: 40 }], verdict: 'pass' },
    { when: 'a GPU is lost', gpus: [{ index: 0, failure: 'lost' }], verdict: 'fail' },
    { when: 'no GPU was read', gpus: [], verdict: 'unrated' },
  ])('is $verdict when $when', ({ gpus, verdict }) => {
    expect(judge([reading(gpus)]).verdict).toBe(verdict);
  });
});
