// These tests use node:test, so that they can be bundled for a GPU node: see scripts/lib/gpu-kit.ts.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { installPath } from '@gpuvitals/config';
import { reportSchema } from '@gpuvitals/protocol';

/** The lines of an nvidia-smi query, which the tests take as the truth. */
export function nvidiaSmi(query: string) {
  const { stdout } = spawnSync('nvidia-smi', [query, '--format=csv,noheader,nounits'], { encoding: 'utf8' });
  return stdout?.split('\n').filter(Boolean) ?? [];
}

export const gpuUuids = nvidiaSmi('--query-gpu=uuid').filter((line) => line.startsWith('GPU-'));

/** Options for `describe`. */
export const needsGpu = { skip: gpuUuids.length === 0 && 'no GPU here' };

/** Starts the built agent. */
export function startAgent(args: string[], env: NodeJS.ProcessEnv = {}) {
  const child = spawn(process.execPath, [installPath('bin/gpuvitals-agent'), ...args], {
    env: { ...process.env, ...env },
  });
  const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]).then(
    ([[code], stdout, stderr]) => ({ code: code as number | null, stdout, stderr }),
  );
  return { child, ended };
}

/** `check ARGS --json`: its exit code and its report. */
export async function check(args: string[], env: NodeJS.ProcessEnv = {}) {
  const { code, stdout, stderr } = await startAgent(['check', ...args, '--json'], env).ended;
  if (!stdout) throw new Error(`check printed nothing: ${stderr}`);
  return { code, ...reportSchema.parse(JSON.parse(stdout)) };
}
