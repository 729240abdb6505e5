import { describe, expect, it, vi } from 'vitest';
import { createAdmission } from '../src/receive/link/admission.ts';

const MIB = 2 ** 20;

function pending() {
  let end = () => {};
  const ended = new Promise<void>((resolve) => {
    end = resolve;
  });
  return { end, work: vi.fn(() => ended) };
}

describe('admission', () => {
  it('decodes few large messages at once, and lets a small one past them', async () => {
    const admission = createAdmission();
    const large = Array.from({ length: 5 }, pending);
    const started = () => large.filter(({ work }) => work.mock.calls.length > 0).length;
    const all = Promise.all(large.map(({ work }) => admission.inTurn(MIB, work)));
    await expect.poll(started).toBe(2);
    await admission.inTurn(100, async () => {});
    expect(started()).toBe(2);
    for (const { end } of large) end();
    await all;
  });

  it('holds welcomes back while much waits to be stored', async () => {
    const admission = createAdmission();
    const backlog = pending();
    const steps = [];
    void admission.holding(100 * MIB, backlog.work());
    const welcomed = admission.welcomeTurn().then(() => steps.push('welcomed'));
    setTimeout(() => {
      steps.push('stored');
      backlog.end();
    }, 50);
    await welcomed;
    expect(steps).toEqual(['stored', 'welcomed']);
  });

  it('goes on beside a request that never ends', async () => {
    const admission = createAdmission();
    admission.giveWay();
    await expect(admission.inTurn(MIB, async () => {})).resolves.toBeUndefined();
  });
});
