import { fileURLToPath } from 'node:url';
import { loadConfig } from '@gpuvitals/config';
import { expandProbes, findMetric } from '@gpuvitals/probes';
import { expect, it } from 'vitest';

it.each([
  { name: 'derecho', kind: 'pbs' },
  { name: 'slurm', kind: 'slurm' },
])('the $name example loads, names what exists, and takes no node offline', ({ name, kind }) => {
  const file = fileURLToPath(new URL(`../examples/${name}.yaml`, import.meta.url));
  const { scheduler, judging } = loadConfig({ file, env: {} });
  expect(scheduler).toMatchObject({ kind, offlining: { mode: 'report' } });
  expect(expandProbes([scheduler.hooks.suite, scheduler.returnSuite, scheduler.standing.suite])).toContain(
    'memory',
  );
  expect(judging.references.filter(({ metric }) => !findMetric(metric))).toEqual([]);
});
