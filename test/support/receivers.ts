import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json, text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';

/** A real HTTP server on loopback. It keeps the bodies that it takes, and refuses while `status` says so. */
export async function startWebhook() {
  const hook = { url: '', status: 200, refused: 0, bodies: [], headers: [] };
  const server = createServer(async (request, response) => {
    const body = await json(request);
    if (hook.status === 200) {
      hook.bodies.push(body);
      hook.headers.push(request.headers);
    } else hook.refused++;
    response.writeHead(hook.status).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  hook.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/secret-path`;
  return hook;
}

/** A real mail server on loopback that asks for a password, and the settings that reach it. */
export async function startMailServer() {
  const mails: { to: string[]; text: string }[] = [];
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    onAuth: ({ username, password }, _session, done) =>
      password === 'right' ? done(null, { user: username }) : done(new Error('Wrong password')),
    async onData(stream, { envelope }, done) {
      mails.push({ to: envelope.rcptTo.map(({ address }) => address), text: await text(stream) });
      done();
    },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const { port } = server.server.address() as AddressInfo;
  return { mails, smtp: { host: '127.0.0.1', port, security: 'none', user: 'gv', password: 'right' } };
}
