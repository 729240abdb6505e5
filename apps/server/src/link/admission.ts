import { EventEmitter, once } from 'node:events';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { createQueue } from '../core/queue.ts';

/** Keeps memory bounded and the pages quick when a whole fleet returns at once with its backlog. */
export interface Admission {
  /**
   * An agent sends nothing but its hello until it is welcomed, so its welcome waits while much is still to
   * be stored.
   */
  welcomeTurn(): Promise<void>;
  /** Counts a message until `work` on it has ended. */
  holding(sizeBytes: number, work: Promise<void>): Promise<void>;
  /** Does the work on a message in its turn. Small ones, as live readings and events are, never wait. */
  inTurn(sizeBytes: number, work: () => Promise<void>): Promise<void>;
  /** Large messages give way to an HTTP request until the returned function is called. */
  giveWay(): () => void;
  waitingBytes(): number;
}

const BUSY_BYTES = 8 * 1024 * 1024;
const WELCOME_PAUSE_MS = 2;
const CATCH_UP_MS = 30;
const SMALL_BYTES = 16 * 1024;
/** Enough to keep the writer busy, and little enough to die young on the heap. */
const DECODED_BYTES = 2 * 1024 * 1024;
/** Backlogs still drain beside a long download or a browser that never stops asking. */
const GIVE_WAY_MS = 30;

export function createAdmission(): Admission {
  const [welcomes, largeMessages] = [createQueue(), createQueue()];
  const room = new EventEmitter();
  let waitingBytes = 0;
  let decodedBytes = 0;
  let requests = 0;
  let welcomeDueMs = 0;

  /** One large message in each turn of the event loop, so that whatever else has come gets in between. */
  async function takeRoom(sizeBytes: number): Promise<void> {
    while (decodedBytes > DECODED_BYTES) await once(room, 'freed');
    await nextTurn();
    const untilMs = performance.now() + GIVE_WAY_MS;
    while (requests > 0 && performance.now() < untilMs) await sleep(1);
    decodedBytes += sizeBytes;
  }

  return {
    welcomeTurn: () =>
      welcomes.add(async () => {
        // A slow turn of the event loop is made up for, a little.
        welcomeDueMs = Math.max(welcomeDueMs, performance.now() - CATCH_UP_MS) + WELCOME_PAUSE_MS;
        while (waitingBytes > BUSY_BYTES || performance.now() < welcomeDueMs) await sleep(WELCOME_PAUSE_MS);
      }),
    async holding(sizeBytes, work): Promise<void> {
      waitingBytes += sizeBytes;
      await work;
      waitingBytes -= sizeBytes;
    },
    async inTurn(sizeBytes, work): Promise<void> {
      if (sizeBytes <= SMALL_BYTES) return nextTurn().then(work);
      await largeMessages.add(() => takeRoom(sizeBytes));
      try {
        await work();
      } finally {
        decodedBytes -= sizeBytes;
        room.emit('freed');
      }
    },
    giveWay(): () => void {
      requests++;
      return () => requests--;
    },
    waitingBytes: () => waitingBytes,
  };
}
