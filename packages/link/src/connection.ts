import {
  AGENT_LINK_PATH,
  type AgentMessage,
  type AgentStatus,
  CLOSE_CODES,
  LIMITS,
  type ServerMessage,
  serverMessageSchema,
} from '@gpuvitals/protocol';
import WebSocket from 'ws';
import type { Endpoint } from './endpoint.ts';

const HANDSHAKE_WITHIN_MS = 15_000;
/** The server holds welcomes back while a whole fleet returns. */
const WELCOME_WITHIN_MS = 120_000;
const HEARTBEAT_RANGE_MS = { least: 100, most: 300_000 };
/** A link is taken for half open once the server has been silent for this many heartbeats. */
const SILENT_HEARTBEATS = 2.5;

const HTTP_REFUSALS: Record<number, string> = {
  401: 'The server does not know this token, or it was revoked',
  403: "This is not an agent's token",
  404: 'No gpuvitals server answers at this address: check its path',
};

export interface Ending {
  reason: string;
  /** The server turned us away, so coming straight back would not help. */
  refused: boolean;
}

export interface ConnectionOptions {
  endpoint: Endpoint;
  hello: () => AgentMessage;
  status: () => AgentStatus;
  onMessage: (message: ServerMessage) => void;
}

export interface Connection {
  /** Takes JSON. What is sent while the link is down is lost. */
  send: (text: string) => void;
  end: (reason: string) => void;
  ended: Promise<Ending>;
}

/** A newer server may send types that we do not know. */
function parseMessage(text: string): ServerMessage | undefined {
  try {
    return serverMessageSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** One websocket, from its hello to its end. */
export function connect({ endpoint, hello, status, onMessage }: ConnectionOptions): Connection {
  const socket = new WebSocket(new URL(AGENT_LINK_PATH, endpoint.base), {
    headers: { authorization: `Bearer ${endpoint.token}` },
    ca: endpoint.ca,
    maxPayload: LIMITS.messageBytes,
    handshakeTimeout: HANDSHAKE_WITHIN_MS,
    perMessageDeflate: false,
  });
  let cause: string | undefined;
  let heartbeat: NodeJS.Timeout | undefined;
  let silence = setTimeout(() => end('The server gave no welcome'), WELCOME_WITHIN_MS);

  function end(reason: string): void {
    cause ??= reason;
    socket.terminate();
  }

  function send(text: string): void {
    if (socket.readyState === WebSocket.OPEN) socket.send(text);
  }

  function beat(): void {
    const message: AgentMessage = { type: 'heartbeat', sentAt: new Date().toISOString(), status: status() };
    send(JSON.stringify(message));
  }

  function startHeartbeat(heartbeatS: number): void {
    const everyMs = Math.min(Math.max(heartbeatS * 1000, HEARTBEAT_RANGE_MS.least), HEARTBEAT_RANGE_MS.most);
    clearTimeout(silence);
    silence = setTimeout(() => end('The server stopped answering heartbeats'), everyMs * SILENT_HEARTBEATS);
    heartbeat ??= setInterval(beat, everyMs);
    beat();
  }

  socket.on('open', () => send(JSON.stringify(hello())));
  socket.on('error', (error: NodeJS.ErrnoException) => end(error.message || String(error.code)));
  socket.on('unexpected-response', (_request, { statusCode = 0 }) =>
    end(`${HTTP_REFUSALS[statusCode] ?? 'The server did not open a websocket'} (HTTP ${statusCode})`),
  );
  socket.on('message', (data) => {
    const message = cause === undefined ? parseMessage(data.toString()) : undefined;
    if (!message) return;
    if (message.type === 'welcome') startHeartbeat(message.heartbeatS);
    // A busy server sends pongs ahead of its welcome.
    else if (heartbeat || message.type === 'pong') silence.refresh();
    onMessage(message);
  });

  const ended = new Promise<Ending>((resolve) => {
    socket.on('close', (code, reason) => {
      clearInterval(heartbeat);
      clearTimeout(silence);
      resolve({
        reason: cause ?? (reason.toString() || `The link closed with code ${code}`),
        refused: Object.values<number>(CLOSE_CODES).includes(code),
      });
    });
  });
  return { send, end, ended };
}
