import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { AGENT_LINK_PATH, LINK_VERSION, type ServerMessage } from '@gpuvitals/protocol';
import { onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import type { TestServer } from './server.ts';

/** A real websocket that says hello, and after that only what the test tells it to. */
export async function dialServer(
  server: TestServer,
  node: string,
  { token, hello }: { token?: string; hello?: object } = {},
) {
  const headers = { authorization: `Bearer ${token ?? (await server.token('agent', node))}` };
  const socket = new WebSocket(server.url + AGENT_LINK_PATH, { headers });
  onTestFinished(() => socket.terminate());
  const inbox: ServerMessage[] = [];
  socket.on('message', (data) => inbox.push(JSON.parse(String(data))));
  const closed = new Promise<number>((resolve) => socket.on('close', resolve));
  await once(socket, 'open');

  const send = (message: object) =>
    socket.send(JSON.stringify({ sentAt: new Date().toISOString(), ...message }));

  /** Takes the first message of this type from the inbox, waiting for one if need be. */
  const next = <Type extends ServerMessage['type']>(type: Type) =>
    vi.waitFor(
      () => {
        const index = inbox.findIndex((message) => message.type === type);
        if (index < 0) throw new Error(`No "${type}" among ${JSON.stringify(inbox)}`);
        return inbox.splice(index, 1)[0] as Extract<ServerMessage, { type: Type }>;
      },
      { timeout: 45_000, interval: 10 },
    );

  let batch = 0;
  function deliver(records: unknown[], fields: object = {}) {
    send({ type: 'records', batch: batch++, records, ...fields });
    return next('ack');
  }

  send({
    type: 'hello',
    version: LINK_VERSION,
    node,
    instance: randomUUID(),
    agentVersion: 'test',
    ...hello,
  });
  return { socket, inbox, closed, send, next, deliver };
}

/** The same, once it has been welcomed. */
export async function connectAgent(...dial: Parameters<typeof dialServer>) {
  const agent = await dialServer(...dial);
  await agent.next('welcome');
  return agent;
}
