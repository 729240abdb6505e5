import { type FSWatcher, watch } from 'node:fs';
import { messageOf } from '@gpuvitals/protocol';
import type { Logger } from 'pino';
import type { Outbox } from '../outbox/outbox.ts';
import { Repeater } from '../repeater.ts';
import { drainSpool } from '../spool/drain.ts';

/** The kernel tells of what jobs on this node write. This finds what it cannot tell of. */
const POLL_MS = 15_000;

/** Moves the runs of scheduler jobs into the outbox, until `stop`. */
export async function watchSpool(
  folder: string,
  node: string,
  outbox: Outbox,
  log: Logger,
  stop: AbortSignal,
): Promise<void> {
  const repeater = new Repeater();
  let watcher: FSWatcher | undefined;
  let lastFailure: string | undefined;
  await repeater.run(POLL_MS, stop, async () => {
    try {
      await drainSpool({
        folder,
        node,
        keep: (data) => outbox.add({ kind: 'run', data }),
        onRejected: (file, reason) => log.warn(`Set ${file} aside, as it is not a run: ${reason}`),
      });
      watcher ??= watch(folder, () => repeater.wake()).on('error', () => {});
      lastFailure = undefined;
    } catch (error) {
      if (messageOf(error) !== lastFailure) log.error(`Cannot follow the spool: ${messageOf(error)}`);
      lastFailure = messageOf(error);
    }
  });
  watcher?.close();
}
