// The demo as `scripts/start --demo` runs it, less the set-up. Free of the test runner, for scripts too.
import { join } from 'node:path';
import { installPath } from '@gpuvitals/config';
import { addressOf, runProgram, startProgram, waitFor } from './program.ts';

export async function startDemo(folder: string) {
  const start = [installPath('scripts/lib/start.ts'), '--demo', '--data', folder, '--port', '0'];
  const program = startProgram(process.execPath, ['--import', 'tsx', ...start], { cwd: installPath('') });
  try {
    const url = await addressOf(program);
    const create = [
      'token',
      'create',
      '--role',
      'admin',
      '--name',
      'demo-admin',
      '--data',
      join(folder, 'demo'),
    ];
    const adminToken = (await runProgram('gpuvitals', create)).stdout.trim();
    await waitFor('the history', () => program.output().includes('history are loaded'), 300_000);
    return { url, adminToken, output: program.output, stop: program.stop };
  } catch (error) {
    await program.stop();
    throw error;
  }
}

export type Demo = Awaited<ReturnType<typeof startDemo>>;
