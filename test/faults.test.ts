import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { runProgram } from './support/program.ts';

const FAULT_RUN = fileURLToPath(new URL('../bench/faults/main.ts', import.meta.url));

it('loses and doubles nothing in a short fault run, in which every fault strikes', {
  timeout: 600_000,
}, async () => {
  const args = ['--import', 'tsx', FAULT_RUN, '--kills', '4', '--nodes', '3'];
  const { stdout, stderr } = await runProgram(process.execPath, args);
  expect(stdout, stderr).not.toBe('');
  const { violations, kills, counts } = JSON.parse(stdout);
  expect(violations, stderr).toEqual([]);
  expect(kills).toBeGreaterThanOrEqual(4);
  expect(counts.runs).toBeGreaterThan(kills);
  expect(counts.rechecks).toBeGreaterThan(0);
});
