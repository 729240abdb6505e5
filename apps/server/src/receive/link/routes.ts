import { setTimeout as sleep } from 'node:timers/promises';
import { createQueue } from '@gpuvitals/common';
import { CLOSE_CODES, LIMITS, type ServerMessage } from '@gpuvitals/protocol';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Sockets } from '../../base/auth/sockets.ts';
import type { Routes } from '../../base/http/routes.ts';
import type { Ingest } from '../../store/ingest.ts';
import type { Nodes } from '../../store/nodes/store.ts';
import type { SiteChecks } from '../site-checks/site-checks.ts';
import type { Admission } from './admission.ts';
import type { Agents } from './agents.ts';
import { createConversation } from './conversation.ts';
import { createRateMeter } from './rate.ts';

const MISSED_HEARTBEATS = 3;
const REASSURE_EVERY_MS = 10_000;
const CLOSE_REASON_BYTES = 123;

export const linkRoutes: Routes<{
  nodes: Nodes;
  agents: Agents;
  ingest: Ingest;
  admission: Admission;
  sockets: Sockets;
  siteChecks: SiteChecks;
}> = (api, services) => {
  const { config, log, admission, sockets } = services;
  const options = {
    websocket: true,
    config: { role: 'agent' },
    schema: { summary: "An agent's websocket" },
    // Otherwise each link keeps the request that opened it, which is a third of its memory.
    async preHandler({ ws, socket }: FastifyRequest, reply: FastifyReply): Promise<void> {
      if (ws) reply.raw.detachSocket(socket);
    },
  } as const;

  api.get('/agent', options, (socket, { actor, ip }) => {
    const isOpen = (): boolean => socket.readyState === socket.OPEN;
    const send = (message: ServerMessage): void => socket.send(JSON.stringify(message));
    const close = (code: number, reason: string): void => {
      send({ type: 'error', message: reason });
      socket.close(code, reason.slice(0, CLOSE_REASON_BYTES));
      socket.resume();
    };
    const conversation = createConversation(services, {
      address: ip,
      maySpeakFor: actor.maySpeakFor,
      async admitted(): Promise<void> {
        // Left in silence, the agent would give up and lose its place.
        const reassuring = setInterval(() => send({ type: 'pong' }), REASSURE_EVERY_MS);
        await admission.welcomeTurn();
        clearInterval(reassuring);
      },
      isOpen,
      send,
      close,
    });
    const queue = createQueue();
    const messagesAheadMs = createRateMeter(LIMITS.messagesPerSecond, LIMITS.messageBurst);
    const bytesAheadMs = createRateMeter(LIMITS.bytesPerSecond, LIMITS.byteBurst);
    // Silence while we ourselves are not reading is not the agent's.
    const deadline = setTimeout(
      () => (queue.length() > 0 ? deadline.refresh() : socket.terminate()),
      config.server.heartbeatS * 1000 * MISSED_HEARTBEATS,
    );

    sockets.hold(socket, actor);
    // Fastify's own listener holds that request too.
    socket.removeAllListeners('error');
    socket.on('error', ({ message }) => log.warn({ ip, reason: message }, 'A websocket failed'));
    socket.on('message', async (data: Buffer) => {
      if (!isOpen()) return;
      deadline.refresh();
      if (messagesAheadMs(1) > 0 || socket.bufferedAmount > LIMITS.messageBytes) {
        return close(CLOSE_CODES.flooding, `An agent may send ${LIMITS.messagesPerSecond} messages a second`);
      }
      const arrivedMs = Date.now();
      // Reading no more until this is done lets TCP hold a fast sender back, and others take their turn.
      socket.pause();
      await queue.add(async () => {
        // A long backlog is no offence, so too many bytes are only slowed down.
        const waitMs = bytesAheadMs(data.length);
        if (waitMs > 0 && isOpen()) await sleep(waitMs, undefined, { ref: false });
        const work = admission.inTurn(data.length, async () => {
          if (isOpen()) await conversation.receive(data.toString(), arrivedMs);
        });
        await admission.holding(data.length, work);
      });
      if (queue.length() === 0) socket.resume();
    });
    socket.on('close', () => {
      clearTimeout(deadline);
      conversation.end();
    });
  });
};
