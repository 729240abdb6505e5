import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runProgram } from '../../../test/support/program.ts';
import { scratchFolder } from '../../../test/support/scratch.ts';

it("builds a ping-pong program with a site's wrapper, which the probe then runs", async () => {
  const program = join(scratchFolder(), 'pingpong');
  expect(
    await runProgram('gpuvitals-agent', ['build-mpi', 'mpicc.mpich', '--output', program]),
  ).toMatchObject({ code: 0 });
  const env = { GPUVITALS_MPI_PROGRAM: program, GPUVITALS_MPI_LAUNCHER: 'mpiexec.mpich' };
  const { stdout } = await runProgram('gpuvitals-agent', ['check', 'mpi-pingpong', '--json'], { env });
  expect(JSON.parse(stdout).runs).toMatchObject([{ outcome: 'done' }]);
});

it('leaves nothing behind when the wrapper does not work', async () => {
  const folder = scratchFolder();
  const { code, stderr } = await runProgram('gpuvitals-agent', [
    'build-mpi',
    'false',
    '--output',
    join(folder, 'p'),
  ]);
  expect([code, stderr.trim(), readdirSync(folder)]).toEqual([3, 'false failed:', []]);
});
