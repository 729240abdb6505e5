import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SUITES } from '@gpuvitals/probes';
import { reportSchema, runSchema } from '@gpuvitals/protocol';
import { describe, expect, it } from 'vitest';
import { runProgram } from '../../../test/support/program.ts';
import { scratchFolder } from '../../../test/support/scratch.ts';
import { renderReframe } from '../src/check/reframe.ts';

/** With no GPU, whatever this machine has. */
const check = (...args: string[]) =>
  runProgram('gpuvitals-agent', ['check', ...args], { env: { CUDA_VISIBLE_DEVICES: '' } });

describe('check with no GPU', () => {
  it('skips the quick suite, says why, and exits 3', async () => {
    const { code, stdout } = await check('--json', '--name', 'Deg0001.example.edu');
    const { verdict, runs } = reportSchema.parse(JSON.parse(stdout));
    expect([code, verdict]).toEqual([3, 'unrated']);
    expect(runs).toMatchObject(
      SUITES.quick.map((probe) => ({
        probe,
        node: 'deg0001',
        outcome: 'skipped',
        reason: expect.stringMatching(/GPU|driver/),
      })),
    );
  });

  it("leaves a recheck's runs in the spool", async () => {
    const spool = join(scratchFolder(), 'spool');
    const { stdout } = await check('memory,Compute', '--spool', spool, '--recheck', 'r7');
    expect(stdout).toMatch(/^UNKNOWN/);
    const runs = readdirSync(spool).map((file) =>
      runSchema.parse(JSON.parse(readFileSync(join(spool, file), 'utf8'))),
    );
    expect(runs.map(({ probe, recheck }) => `${probe} ${recheck}`).sort()).toEqual([
      'compute r7',
      'memory r7',
    ]);
  });

  it('still prints its report where the spool cannot be written', async () => {
    const { stdout } = await check('memory', '--json', '--spool', '/dev/null/spool');
    expect(JSON.parse(stdout).errors).toEqual([
      expect.stringContaining('Cannot leave the runs in the spool'),
    ]);
  });

  it.each([
    { args: ['bandwith'], says: 'no probe or suite named "bandwith"' },
    { args: ['burn', '--duration', 'long'], says: '--duration takes a number of seconds' },
    { args: ['burn', '--duration', '1e9'], says: 'Wrong parameters for burn' },
    { args: ['--params', '{"memory":{"precent":5}}'], says: 'precent' },
    { args: ['--params', '{'], says: '--params takes JSON' },
    { args: ['memory', '--format', 'reframe'], says: 'reports on launch-latency' },
    { args: ['--plant-errors', '--spool', 'x'], says: 'cannot be used with' },
  ])('refuses $args', async ({ args, says }) => {
    expect(await check(...args)).toEqual({ code: 3, stdout: '', stderr: expect.stringContaining(says) });
  });
});

it("prints ReFrame's lines, and counts the job's GPUs from 0", () => {
  const measurements = [8.679541, 9.11042].map((value, at) => ({
    run: 'a',
    gpu: 2 + at,
    metric: 'launch.sync',
    value,
  }));
  expect(renderReframe({ runs: [{ id: 'a', probe: 'launch-latency', node: 'n1' }], measurements })).toBe(
    '[n1] Found 2 gpu(s)\n[n1] [gpu 0] Kernel launch latency: 8.67954 us\n[n1] [gpu 1] Kernel launch latency: 9.11042 us',
  );
});
