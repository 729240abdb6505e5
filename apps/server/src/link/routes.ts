import { CLOSE_CODES, createQueue, LIMITS, type ServerMessage } from '@gpuvitals/protocol';
import type { Routes } from '../http/routes.ts';
import { createConversation } from './conversation.ts';

const MISSED_HEARTBEATS = 3;
const REASSURE_EVERY_MS = 10_000;
const CLOSE_REASON_BYTES = 123;

/** Says whether one more message is within the rate, which may be exceeded for one burst. */
function createRateMeter(): () => boolean {
  let allowance: number = LIMITS.messageBurst;
  let lastMs = performance.now();
  return () => {
    const nowMs = performance.now();
    allowance = Math.min(
      LIMITS.messageBurst,
      allowance + ((nowMs - lastMs) / 1000) * LIMITS.messagesPerSecond,
    );
    lastMs = nowMs;
    return --allowance >= 0;
  };
}

export const linkRoutes: Routes = (api, services) => {
  const { config, admission, sockets } = services;
  const options = {
    websocket: true,
    config: { role: 'agent' },
    schema: { summary: "An agent's websocket" },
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
    const isWithinRate = createRateMeter();
    // Silence while we ourselves are not reading is not the agent's.
    const deadline = setTimeout(
      () => (queue.length() > 0 ? deadline.refresh() : socket.terminate()),
      config.server.heartbeatS * 1000 * MISSED_HEARTBEATS,
    );

    sockets.hold(socket, actor);
    socket.on('message', async (data: Buffer) => {
      if (!isOpen()) return;
      deadline.refresh();
      if (!isWithinRate() || socket.bufferedAmount > LIMITS.messageBytes) {
        return close(CLOSE_CODES.flooding, `An agent may send ${LIMITS.messagesPerSecond} messages a second`);
      }
      const arrivedMs = Date.now();
      // Reading no more until this is done lets TCP hold a fast sender back, and others take their turn.
      socket.pause();
      const work = queue.add(() =>
        admission.inTurn(data.length, async () => {
          if (isOpen()) await conversation.receive(data.toString(), arrivedMs);
        }),
      );
      await admission.holding(data.length, work);
      if (queue.length() === 0) socket.resume();
    });
    socket.on('close', () => {
      clearTimeout(deadline);
      conversation.end();
    });
  });
};
