import { EventEmitter, once } from 'node:events';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { createQueue } from '@gpuvitals/common';

/** Keeps memory bounded and the pages quick when a whole fleet returns at once with its backlog. */
export interface Admission {
  /** Thousands of handshakes in one turn of the event loop would stop everything else for seconds. */
  connectTurn(): Promise<void>;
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

const BUSY_BYTES = 2 * 1024 * 1024;
const CONNECT_PAUSE_MS = 1;
const WELCOME_PAUSE_MS = 2;
/** A slow turn of the event loop is made up for by this many at once. */
const CATCH_UP_TURNS = 8;
const SMALL_BYTES = 16 * 1024;
/** Enough to keep the writer busy, and little enough to die young on the heap. */
const DECODED_BYTES = 1024 * 1024;
/** Backlogs still drain beside a long download or a browser that never stops asking. */
const GIVE_WAY_MS = 30;

/** Gives turns in order, `pauseMs` apart, and none while `isBusy`. */
function createPacer(pauseMs: number, isBusy: () => boolean): () => Promise<void> {
  const queue = createQueue();
  let dueMs = 0;
  return () =>
    queue.add(async () => {
      dueMs = Math.max(dueMs, performance.now() - CATCH_UP_TURNS * pauseMs) + pauseMs;
      while (isBusy() || performance.now() < dueMs) await sleep(pauseMs);
    });
}

export function createAdmission(): Admission {
  const largeMessages = createQueue();
  const room = new EventEmitter();
  let waitingBytes = 0;
  let decodedBytes = 0;
  let requests = 0;

  /** One large message in each turn of the event loop, so that whatever else has come gets in between. */
  async function takeRoom(sizeBytes: number): Promise<void> {
    while (decodedBytes > DECODED_BYTES) await once(room, 'freed');
    await nextTurn();
    const untilMs = performance.now() + GIVE_WAY_MS;
    while (requests > 0 && performance.now() < untilMs) await sleep(1);
    decodedBytes += sizeBytes;
  }

  return {
    connectTurn: createPacer(CONNECT_PAUSE_MS, () => false),
    welcomeTurn: createPacer(WELCOME_PAUSE_MS, () => waitingBytes > BUSY_BYTES),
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
