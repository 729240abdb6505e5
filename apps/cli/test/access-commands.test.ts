import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { addressOf, QUIET_AGENT, runProgram, startProgram } from '../../../test/support/program.ts';
import { scratchFolder } from '../../../test/support/scratch.ts';
import { connectAgent } from '../../../test/support/scripted-agent.ts';
import { startTestServer } from '../../../test/support/server.ts';

describe('beside a running server', () => {
  it('a token is printed alone and works at once, and revoking it closes its socket', async () => {
    const server = await startTestServer();
    const run = async (...args: string[]) =>
      (await runProgram('gpuvitals', ['token', ...args, '--data', server.data])).stdout;
    const token = await run('create', '--role', 'agent', '--nodes', 'n[1-4]', '--name', 'rack1');
    expect(token).toMatch(/^\S+\n$/);
    const agent = await connectAgent(server, 'n2', { token: token.trim() });
    await run('revoke', /^(\w+) +rack1/m.exec(await run('list'))[1]);
    expect(await agent.closed).toBe(4403);
  });

  it('a new account signs in with the password that was printed', async () => {
    const server = await startTestServer();
    const { stdout } = await runProgram('gpuvitals', [
      'user',
      'add',
      'ada',
      '--role',
      'operator',
      '--data',
      server.data,
    ]);
    expect(await server.services.users.authenticate('ada', stdout.trim())).toMatchObject({
      role: 'operator',
    });
  });
});

it("with TLS of its own, the server is trusted only through the site's authority, and logs no secret", async () => {
  const folder = scratchFolder();
  const [cert, key, tokenFile, agentTokenFile] = ['cert.pem', 'key.pem', 'token', 'agent-token'].map((name) =>
    join(folder, name),
  );
  const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync(
    'openssl',
    ['req', '-x509', '-newkey', 'ed25519', '-nodes', '-keyout', key, '-out', cert, ...subject],
    { stdio: 'pipe' },
  );
  const env = {
    ...QUIET_AGENT,
    GPUVITALS_SERVER_DATA: folder,
    GPUVITALS_SERVER_TLS_CERT: cert,
    GPUVITALS_SERVER_TLS_KEY: key,
    GPUVITALS_SERVER_LOG_LEVEL: 'debug',
  };
  const secrets = [];
  for (const [role, file] of [
    ['viewer', tokenFile],
    ['agent', agentTokenFile],
  ]) {
    secrets.push((await runProgram('gpuvitals', ['token', 'create', '--role', role], { env })).stdout.trim());
    writeFileSync(file, secrets.at(-1), { mode: 0o600 });
  }
  const server = startProgram('gpuvitals', ['serve', '--port', '0'], { env });
  onTestFinished(async () => void (await server.stop()));
  const url = await addressOf(server);
  const link = ['--server', url, '--ca', cert];
  const agent = startProgram(
    'gpuvitals-agent',
    ['run', ...link, '--token-file', agentTokenFile, '--name', 'n1', '--state', join(folder, 'agent')],
    { env },
  );
  onTestFinished(async () => void (await agent.stop()));

  const status = (...flags: string[]) =>
    runProgram('gpuvitals', ['status', '--token-file', tokenFile, ...flags]);
  expect(url).toMatch(/^https:/);
  expect((await status('--server', url)).stderr).toMatch(/self-signed certificate/);
  await expect.poll(async () => (await status(...link)).stdout).toMatch(/ n1$/m);
  for (const secret of secrets) expect(server.output() + agent.output()).not.toContain(secret);
});
