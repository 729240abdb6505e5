import { LIVE_HEARTBEAT_MS, LIVE_PATH } from '@gpuvitals/protocol';
import { useEffect, useState } from 'react';
import { applyUpdate } from './live-update.ts';
import { queryClient, SESSION_PATH } from './queries.ts';

const SILENCE_LIMIT_MS = 3 * LIVE_HEARTBEAT_MS;
const RETRY_MS = 1500;

/** Keeps the page up to date. Gives the time at which it lost the server, for as long as it has. */
export function useLiveFeed(): number | undefined {
  const [lostAtMs, setLostAtMs] = useState<number>();

  useEffect(() => {
    let socket: WebSocket;
    let timer: number;

    function after(delayMs: number, task: () => void): void {
      clearTimeout(timer);
      timer = window.setTimeout(task, delayMs);
    }

    function hangUp(): void {
      clearTimeout(timer);
      socket.onclose = socket.onmessage = socket.onopen = null;
      socket.close();
    }

    function lose(): void {
      hangUp();
      setLostAtMs((earlier) => earlier ?? Date.now());
      // It may be that the session has ended.
      void queryClient.invalidateQueries({ queryKey: [SESSION_PATH] });
      after(RETRY_MS, connect);
    }

    function connect(): void {
      socket = new WebSocket(new URL(LIVE_PATH, document.baseURI).href.replace(/^http/, 'ws'));
      after(SILENCE_LIMIT_MS, lose);
      socket.onclose = lose;
      socket.onopen = () => {
        setLostAtMs(undefined);
        applyUpdate({ nodes: [], removedNodes: [], topics: ['*'] });
      };
      socket.onmessage = ({ data }) => {
        after(SILENCE_LIMIT_MS, lose);
        applyUpdate(JSON.parse(data));
      };
    }

    connect();
    return hangUp;
  }, []);

  return lostAtMs;
}
