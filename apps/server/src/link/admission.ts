import { setTimeout as sleep } from 'node:timers/promises';
import { createQueue } from '../core/queue.ts';

/**
 * An agent sends nothing but its hello until it is welcomed. Holding welcomes back while much is waiting to
 * be stored bounds memory when a whole fleet returns at once with its backlog.
 */
export interface Admission {
  turn(): Promise<void>;
  /** Counts a message until `work` on it has ended. */
  holding(sizeBytes: number, work: Promise<void>): Promise<void>;
  waitingBytes(): number;
}

const BUSY_BYTES = 4 * 1024 * 1024;
const PAUSE_MS = 2;

export function createAdmission(): Admission {
  const queue = createQueue();
  let waitingBytes = 0;
  return {
    turn: () =>
      queue.add(async () => {
        do await sleep(PAUSE_MS);
        while (waitingBytes > BUSY_BYTES);
      }),
    async holding(sizeBytes, work): Promise<void> {
      waitingBytes += sizeBytes;
      await work;
      waitingBytes -= sizeBytes;
    },
    waitingBytes: () => waitingBytes,
  };
}
