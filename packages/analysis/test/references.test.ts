import { exitCodeOf } from '@gpuvitals/protocol';
import { describe, expect, it } from 'vitest';
import { judge, measurement, run } from './support/history.ts';

const A100 = 'NVIDIA A100-SXM4-40GB';
const H100 = 'NVIDIA H100 80GB HBM3';
const measured = (fields, node = 'n0') => [run({ node, measurements: [measurement(fields)] })];

describe('configured references', () => {
  const metric = 'launch.sync';
  const settings = {
    profiles: [{ name: 'big', nodes: 'n[1-2]' }],
    judging: {
      references: [
        { metric, value: 40 },
        { metric, value: 30, model: 'A100' },
        { metric, value: 20, profile: 'big' },
        { metric, value: 10, nodes: 'n1' },
      ],
    },
  };

  it.each([
    { by: 'node', node: 'n1', model: A100, expected: 10 },
    { by: 'profile', node: 'n2', model: A100, expected: 20 },
    { by: 'model', node: 'n3', model: A100, expected: 30 },
    { by: '*', node: 'n3', model: 'NVIDIA RTX A1000', expected: 40 },
  ])('are looked up by $by', ({ node, model, expected }) => {
    const report = judge(measured({ metric, unit: 'us', value: 9, model }, node), settings);
    expect(report.measurements[0]).toMatchObject({ expected, verdict: 'pass' });
  });

  it.each([
    { value: 1, verdict: 'pass' },
    { value: 44, verdict: 'pass' },
    { value: 44.1, verdict: 'fail' },
  ])('are one-sided: $value against 40 is $verdict', ({ value, verdict }) => {
    expect(judge(measured({ metric, unit: 'us', value }), settings).verdict).toBe(verdict);
  });
});

describe('shipped references', () => {
  it.each([
    { model: H100, metric: 'bandwidth.h2d', value: 39, verdict: 'pass' },
    { model: H100, metric: 'launch.sync', value: 9.2, verdict: 'pass' },
    { model: A100, metric: 'bandwidth.device', value: 1380, verdict: 'pass' },
    { model: A100, metric: 'bandwidth.h2d', value: 12.9, verdict: 'warn' },
    { model: 'Tesla V100-SXM2-32GB', metric: 'bandwidth.d2h', value: 6.5, verdict: 'warn' },
    { model: `${H100} MIG 1g.10gb`, metric: 'bandwidth.device', value: 350, verdict: 'unrated' },
    { model: 'NVIDIA H100 PCIe', metric: 'bandwidth.h2d', value: 25, verdict: 'unrated' },
  ])('rate $metric of $value on $model as $verdict', ({ verdict, ...fields }) => {
    expect(judge(measured(fields)).verdict).toBe(verdict);
  });

  it('let an unknown system through, unrated', () => {
    const report = judge(measured({ metric: 'launch.sync', unit: 'us', value: 500, model: 'Something new' }));
    expect([report.verdict, exitCodeOf(report)]).toEqual(['unrated', 0]);
  });
});
