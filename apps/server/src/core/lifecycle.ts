import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Events } from './events.ts';

type Task = () => unknown;

export interface Lifecycle {
  /** Runs `task` when the server starts, and again `intervalMs` after each end. Offline commands never run it. */
  every(intervalMs: number, name: string, task: Task): void;
  /** Runs once the periodic tasks have stopped, the last added first. */
  onClose(task: Task): void;
  start(): void;
  close(): Promise<void>;
}

export function createLifecycle(log: Logger, events: Events): Lifecycle {
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const loops: (() => Promise<void>)[] = [];
  const closers: Task[] = [];
  const haveFailed = new Set<string>();
  let running: Promise<void>[] = [];

  async function attempt(name: string, task: Task): Promise<void> {
    try {
      await task();
      // Chores that have always worked would crowd the server's page.
      if (haveFailed.has(name)) events.emit('attempted', { task: name });
    } catch (error) {
      log.error({ err: error }, `${name} failed`);
      haveFailed.add(name);
      events.emit('attempted', { task: name, error });
    }
  }

  return {
    every(intervalMs, name, task): void {
      loops.push(async () => {
        while (!stopping.signal.aborted) {
          await attempt(name, task);
          await sleep(intervalMs, undefined, { signal: stopping.signal }).catch(() => undefined);
        }
      });
    },
    onClose(task): void {
      closers.unshift(task);
    },
    start(): void {
      running = loops.map((loop) => loop());
    },
    async close(): Promise<void> {
      stopping.abort();
      await Promise.all(running);
      for (const task of closers.splice(0)) await attempt('Closing', task);
    },
  };
}
