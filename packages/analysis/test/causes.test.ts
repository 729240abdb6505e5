import { CLOCK_REASONS } from '@gpuvitals/protocol';
import { describe, expect, it } from 'vitest';
import { from, history, judge, oneGpu, run } from './support/history.ts';

function slowHistory(metric, state) {
  const ran = () => (state ? { conditions: [{ index: 1, ...state }] } : {});
  return history({ spread: 0, noise: 0, speed: oneGpu(from(17, 0.51)), measured: () => ({ metric }), ran });
}

const slowFinding = (records) => judge(records).findings.find(({ code }) => code.startsWith('slow.'));
const narrow = { pcie: { width: 8, maxWidth: 16 } };
const hot = { clockReasons: CLOCK_REASONS.hardwareThermal, tempCelsius: 91 };

describe('the cause of a slow result', () => {
  it('is joined into one sentence', () => {
    expect(slowFinding(slowHistory('bandwidth.h2d', narrow))).toMatchObject({
      message:
        'Host to device on n3 GPU 1 is 51 GB/s, 49% under its own past of 100 GB/s (a step on 2025-01-18): ' +
        'its PCIe link runs x8 of x16.',
      action: 'Reseat the board.',
    });
  });

  it.each([
    {
      metric: 'bandwidth.d2h',
      state: { pcie: { generation: 3, maxGeneration: 4, atFullPower: true } },
      code: 'pcie',
    },
    { metric: 'bandwidth.d2h', state: { pcie: { generation: 1, maxGeneration: 4 } }, code: 'unexplained' },
    { metric: 'compute.fp64', state: narrow, code: 'unexplained' },
    { metric: 'compute.fp64', state: hot, code: 'heat' },
    { metric: 'my.benchmark', state: hot, code: 'heat' },
    { metric: 'compute.fp64', state: { powerLimitWatts: 250, defaultPowerLimitWatts: 400 }, code: 'power' },
    { metric: 'compute.fp64', state: { clockReasons: CLOCK_REASONS.softwarePowerCap }, code: 'unexplained' },
    { metric: 'bandwidth.peer', state: { nvlink: { active: 10, inactiveLinks: [3, 4] } }, code: 'nvlink' },
    {
      metric: 'bandwidth.peer',
      state: { nvlink: { active: 0, inactiveLinks: [0, 1] } },
      code: 'unexplained',
    },
    { metric: 'compute.fp32', state: { processes: [{ pid: 7, kind: 'compute' }] }, code: 'other-process' },
    { metric: 'compute.fp32', state: { processes: [{ pid: 7, kind: 'mps-server' }] }, code: 'unexplained' },
  ])('of $metric with $state is $code', ({ metric, state, code }) => {
    expect(slowFinding(slowHistory(metric, state)).code).toBe(`slow.${code}`);
  });

  it('takes a dead NVLink from a later reading, since a probe reads none', () => {
    const gpus = [{ index: 1, nvlink: { active: 10, inactiveLinks: [3, 4] } }];
    const reading = { kind: 'reading', data: { node: 'n3', time: '2025-03-01T00:00:00Z', gpus } };
    expect(slowFinding([...slowHistory('bandwidth.peer', { tempCelsius: 40 }), reading]).code).toBe(
      'slow.nvlink',
    );
  });

  it('comes from a reading or an affinity result of the same time, and no other', () => {
    const records = slowHistory('bandwidth.h2d');
    const { time } = records.findLast(({ data }) => data.node === 'n3').data;
    const reading = (at) => ({
      kind: 'reading',
      data: { node: 'n3', time: at, gpus: [{ index: 1, ...narrow }] },
    });
    const problems = [{ gpu: 1, code: 'affinity.wrong-binding', verdict: 'warn', message: '', action: '' }];

    expect(slowFinding([...records, reading(time)]).code).toBe('slow.pcie');
    expect(slowFinding([...records, run({ probe: 'affinity', node: 'n3', time, problems })]).code).toBe(
      'slow.numa',
    );
    expect(slowFinding([...records, reading('2024-01-01T00:00:00Z')]).message).toContain(
      'The evidence gives no cause.',
    );
  });
});
