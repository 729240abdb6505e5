import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createStandInNode } from './nvml-stand-in.ts';
import { QUIET_AGENT, runProgram, startProgram } from './program.ts';

/** The built agent of `n1` on the stand-in node, with all its files in `folder`. */
export function createWatchedNode(folder: string, url: string, token: string, env: NodeJS.ProcessEnv = {}) {
  const machine = createStandInNode(join(folder, 'machine'));
  const state = ['--state', join(folder, 'state')];
  writeFileSync(join(folder, 'token'), token, { mode: 0o600 });
  const args = ['run', '--server', url, '--token-file', join(folder, 'token'), '--name', 'n1', ...state];
  return {
    machine,
    start: () => startProgram('gpuvitals-agent', args, { env: { ...QUIET_AGENT, ...machine.env, ...env } }),
    command: (...words: string[]) => runProgram('gpuvitals-agent', [...words, ...state]),
  };
}
