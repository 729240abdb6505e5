// Has an installed server and an unpacked agent do the main job, from a scratch folder:
// main-job.ts SERVER_PROGRAM AGENT_FOLDER SCRATCH_FOLDER
import assert from 'node:assert/strict';
import { chownSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Run } from '@gpuvitals/protocol';
import {
  addressOf,
  type Program,
  QUIET_AGENT,
  runProgram,
  startProgram,
  waitFor,
} from '../../test/support/program.ts';

const NOBODY = 65_534;
const PROBES = ['launch-latency', 'mpi-pingpong'];

const [serverProgram = '', agentFolder = '', cwd = ''] = process.argv.slice(2);
const running: Program[] = [];

function start(...how: Parameters<typeof startProgram>): Program {
  const program = startProgram(...how);
  running.push(program);
  return program;
}

async function createToken(role: string): Promise<string> {
  const { code, stdout, stderr } = await runProgram(serverProgram, ['token', 'create', '--role', role], {
    cwd,
  });
  assert.equal(code, 0, stderr);
  return stdout.trim();
}

async function checkPages(url: string): Promise<void> {
  const page = await (await fetch(url)).text();
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(page) ?? assert.fail(`No script in the page: ${page}`);
  const response = await fetch(new URL(script ?? '', url));
  assert.match(response.headers.get('content-type') ?? '', /javascript/);
}

function startAgent(url: string, token: string): Program {
  const home = join(cwd, 'agent');
  const uid = process.getuid?.() === 0 ? NOBODY : undefined;
  mkdirSync(home);
  if (uid) chownSync(home, uid, uid);
  writeFileSync(join(home, 'token'), token);
  const args = ['run', '--server', url, '--token-file', 'token', '--state', 'state', '--name', 'n1'];
  return start(join(agentFolder, 'bin/gpuvitals-agent'), args, {
    cwd: home,
    uid,
    env: { ...QUIET_AGENT, HOME: home },
  });
}

async function doMainJob(): Promise<void> {
  mkdirSync(cwd);
  const headers = {
    authorization: `Bearer ${await createToken('operator')}`,
    'content-type': 'application/json',
  };
  const runsAt = async (url: string): Promise<Run[]> =>
    ((await (await fetch(`${url}api/v1/nodes/n1/runs`, { headers })).json()) as { runs: Run[] }).runs;

  const server = start(serverProgram, ['serve', '--port', '0'], { cwd });
  const url = await addressOf(server);
  await checkPages(url);
  const agent = startAgent(url, await createToken('agent'));
  await waitFor('the agent to connect', () => agent.output().includes('Connected'));
  assert.equal(realpathSync(`/proc/${agent.pid}/exe`), realpathSync(join(agentFolder, 'runtime/node')));

  const body = JSON.stringify({ nodes: 'n1', probes: PROBES });
  assert.ok((await fetch(`${url}api/v1/rechecks`, { method: 'POST', headers, body })).ok);
  await waitFor('the runs', async () => (await runsAt(url)).length === PROBES.length);
  await server.stop();

  const runs = await runsAt(await addressOf(start(serverProgram, ['serve', '--port', '0'], { cwd })));
  for (const { probe, outcome, reason = '' } of runs) console.log(`  ${probe}: ${outcome} ${reason}`);
  assert.equal(runs.find(({ probe }) => probe === 'mpi-pingpong')?.outcome, 'done');
  assert.match(runs.find(({ probe }) => probe === 'launch-latency')?.outcome ?? '', /^(done|skipped)$/);
}

try {
  await doMainJob();
} catch (error) {
  for (const program of running) console.error(program.output());
  throw error;
} finally {
  await Promise.all(running.map((program) => program.stop()));
}
