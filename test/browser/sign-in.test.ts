import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { connect } from 'node:net';
import Provider from 'oidc-provider';
import { describe, expect, it, onTestFinished } from 'vitest';
import { axeViolations } from '../support/browser.ts';
import { withBrowser } from '../support/pages.ts';
import { readingRecord } from '../support/records.ts';
import { startTestServer } from '../support/server.ts';

const openPage = withBrowser();

async function listen() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

async function signedOutPage(server, path = '') {
  const page = await openPage(server, 'healthz');
  await page.context().clearCookies();
  await page.goto(path);
  return page;
}

const GROUPS = { ada: ['staff', 'hpc-operators'], eve: ['students'] };

/** A real OpenID provider, with a bare page of its own for choosing who signs in. */
async function startWithProvider() {
  const { server: http, url: issuer } = await listen();
  const client = { clientId: 'gpuvitals', clientSecret: 'a-secret' };
  const roles = { viewer: ['staff'], operator: ['hpc-operators'] };
  const server = await startTestServer({ auth: { oidc: { issuer, ...client, roles } } });
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: client.clientId,
        client_secret: client.clientSecret,
        redirect_uris: [`${server.url}auth/oidc/callback`],
      },
    ],
    claims: { openid: ['sub'], profile: ['preferred_username'], groups: ['groups'] },
    features: { devInteractions: { enabled: false } },
    findAccount: (_context, id) => ({
      accountId: id,
      claims: () => ({ sub: id, preferred_username: id, groups: GROUPS[id] }),
    }),
  });
  const callback = provider.callback();
  http.on('request', async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, issuer);
    if (!pathname.startsWith('/interaction/')) return callback(request, response);
    const accountId = searchParams.get('as');
    if (!accountId) {
      const links = Object.keys(GROUPS).map((name) => `<a href="?as=${name}">${name}</a>`);
      return response.setHeader('content-type', 'text/html').end(links.join(' '));
    }
    const grant = new provider.Grant({ accountId, clientId: client.clientId });
    grant.addOIDCScope('openid profile groups');
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });
  return server;
}

describe('signing in', () => {
  it('with a password leads to the page that was asked for', async () => {
    const server = await startTestServer();
    await server.store([readingRecord('n1')]);
    await server.services.users.add(
      { name: 'ada', role: 'viewer', password: 'correct horse battery' },
      'test',
    );
    const page = await signedOutPage(server, 'nodes/n1');
    expect(await axeViolations(page)).toEqual([]);
    await page.getByLabel('Name').fill('ada');
    await page.getByLabel('Password').fill('wrong');
    await page.keyboard.press('Enter');
    await page.getByText('Wrong name or password').waitFor();
    await page.getByLabel('Password').fill('correct horse battery');
    await page.keyboard.press('Enter');
    await page.getByText('1 × NVIDIA A100').waitFor();
    expect(await page.getByRole('button', { name: 'Recheck' }).count()).toBe(0);
  });

  it('through OpenID Connect gives the highest role of the groups, and turns others away', async () => {
    const server = await startWithProvider();
    const page = await signedOutPage(server);
    await page.getByRole('link', { name: 'Use single sign-on' }).click();
    await page.getByRole('link', { name: 'eve' }).click();
    await page.getByText('Your account is in no group').waitFor();

    await page.context().clearCookies();
    await page.getByRole('link', { name: 'Use single sign-on' }).click();
    await page.getByRole('link', { name: 'ada' }).click();
    await page.getByText('No nodes yet').waitFor();
    expect(await (await page.request.get('api/v1/session')).json()).toMatchObject({
      name: 'ada',
      role: 'operator',
    });

    await page.goto('auth/oidc/callback?code=made-up&state=made-up');
    expect(page.url()).toContain('refused=provider');
  });
});

describe('behind a proxy, under a sub-path', () => {
  it('serves deep links, the API and live updates', async () => {
    const { server: proxy, url } = await listen();
    const server = await startTestServer({
      server: { publicUrl: `${url}/ops/gpus`, trustedProxies: ['127.0.0.1'] },
    });
    const { port } = server.config.server;
    proxy.on('request', (request, response) => {
      const { method, url: path, headers } = request;
      if (!path.startsWith('/ops/gpus/')) return response.writeHead(404).end();
      const onward = forward({ host: '127.0.0.1', port, method, path, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      );
      request.pipe(onward.on('error', () => response.destroy()));
    });
    proxy.on('upgrade', ({ url: path, headers }, socket) => {
      const onward = connect(port, '127.0.0.1');
      const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
      onward.write(`GET ${path} HTTP/1.1\r\n${lines.join('')}\r\n`);
      for (const end of [socket, onward]) end.on('error', () => end.destroy());
      socket.pipe(onward).pipe(socket);
    });

    const page = await openPage(server);
    await page.getByText(`--server ${url}/ops/gpus/ `).waitFor();
    await server.store([readingRecord('n1')]);
    await page.getByRole('link', { name: /^n1/ }).click();
    await page.reload();
    await page.getByText('1 × NVIDIA A100').waitFor();
    expect(page.url()).toBe(`${url}/ops/gpus/nodes/n1`);
  });
});
