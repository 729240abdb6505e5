// The fault run: pnpm bench:faults [--kills 200] [--seed 1] [--nodes 3]. It prints its result as JSON, and
// exits with 1 if anything was lost.
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { runFaults } from './run.ts';

/** In a mount namespace of its own, any user can make small disks that no other process sees. */
const UNSHARE = ['--map-root-user', '--mount'];

const { values } = parseArgs({
  options: {
    kills: { type: 'string', default: '200' },
    seed: { type: 'string', default: '1' },
    nodes: { type: 'string', default: '3' },
    'in-namespace': { type: 'boolean', default: false },
  },
});
const canMount = values['in-namespace'];

if (!canMount && spawnSync('unshare', [...UNSHARE, 'mount', '-t', 'tmpfs', 'tmpfs', '/mnt']).status === 0) {
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1), '--in-namespace'];
  process.exitCode = spawnSync('unshare', [...UNSHARE, ...again], { stdio: 'inherit' }).status ?? 1;
} else {
  if (!canMount) console.error('This machine allows no private mounts, so no disk is filled.');
  const result = await runFaults({
    kills: Number(values.kills),
    seed: Number(values.seed),
    nodes: Number(values.nodes),
    canMount,
  });
  console.log(JSON.stringify(result, null, 2));
  process.exitCode = result.violations.length > 0 ? 1 : 0;
}
