import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { join } from 'node:path';
import { agentMessageSchema, LIMITS } from '@gpuvitals/protocol';
import { onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';
import { scratchFolder } from '../../../../test/support/scratch.ts';

/** The server's end of the link, which a test can make silent, slow or wrong. */
export async function startLinkPeer({ scheduler = 'none', heartbeatS = 30, tls = undefined } = {}) {
  const http = tls ? createHttpsServer(tls) : createHttpServer();
  const sockets = new WebSocketServer({ server: http, maxPayload: LIMITS.messageBytes });
  const peer = {
    url: '',
    tokenFile: join(scratchFolder(), 'token'),
    requests: [],
    messages: [],
    socket: undefined,
    send: (message) => peer.socket.send(JSON.stringify(message)),
    received: (type) => peer.messages.filter((message) => message.type === type),
    runs: () =>
      peer
        .received('records')
        .flatMap(({ records }) => records.filter(({ kind }) => kind === 'run').map(({ data }) => data)),
    answers: {
      hello: () => ({
        type: 'welcome',
        version: 1,
        serverTime: new Date().toISOString(),
        heartbeatS,
        scheduler,
      }),
      heartbeat: () => ({ type: 'pong' }),
      records: ({ batch }) => ({ type: 'ack', batch }),
    },
  };
  sockets.on('connection', (socket, request) => {
    peer.socket = socket;
    peer.requests.push({ path: request.url, authorization: request.headers.authorization });
    socket.on('message', (data) => {
      const message = agentMessageSchema.parse(JSON.parse(data.toString()));
      peer.messages.push(message);
      const answer = peer.answers[message.type]?.(message);
      if (answer) socket.send(JSON.stringify(answer));
    });
  });
  onTestFinished(() => {
    for (const socket of sockets.clients) socket.terminate();
    http.close();
  });
  writeFileSync(peer.tokenFile, 'secret\n');
  await once(http.listen(0, '127.0.0.1'), 'listening');
  peer.url = `${tls ? 'https' : 'http'}://127.0.0.1:${http.address().port}`;
  return peer;
}
