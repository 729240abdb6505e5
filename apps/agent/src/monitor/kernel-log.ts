import { closeSync, constants, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { bootId } from './host.ts';

/** How far a log has been read: a record's sequence number in /dev/kmsg, or a byte in a file. */
export interface LogCursor {
  /** Which boot or which file the position belongs to. */
  source: string;
  position: number;
}

export interface KernelLog {
  /** Gives the lines written since the last call, and never waits. */
  drain(onLine: (line: string, cursor: LogCursor) => void): void;
  close(): void;
}

const NEWLINE = 0x0a;

/** Follows /dev/kmsg, or a file through its rotations, from `after`. Throws if it cannot be opened. */
export function openKernelLog(path: string, after?: LogCursor): KernelLog {
  const buffer = Buffer.allocUnsafe(64 * 1024);
  const open = (): number => openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  let descriptor = open();
  const opened = fstatSync(descriptor);
  let inode = opened.ino;
  const sourceOf = (): string => (opened.isFile() ? `file ${inode}` : `boot ${bootId()}`);
  let source = sourceOf();
  let position = after?.source === source ? after.position : 0;

  /** Each read gives one record: `priority,sequence,microseconds,flags;text`. */
  function drainDevice(onLine: (line: string, cursor: LogCursor) => void): void {
    for (;;) {
      let record: string;
      try {
        record = buffer.toString('utf8', 0, readSync(descriptor, buffer));
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (code === 'EPIPE') continue; // The kernel overwrote records before we read them.
        if (code === 'EAGAIN') return;
        throw error;
      }
      if (!record) return;
      const sequence = Number(record.split(',', 2)[1]);
      if (sequence > position) onLine(record.split('\n', 1)[0] ?? '', { source, position: sequence });
    }
  }

  function drainFile(onLine: (line: string, cursor: LogCursor) => void): void {
    for (;;) {
      const chunk = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, position));
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
        onLine(chunk.toString('utf8', start, end), { source, position: position + end + 1 });
        start = end + 1;
      }
      // Half a line waits for its end, unless it fills the buffer.
      position += start === 0 && chunk.length === buffer.length ? chunk.length : start;
      if (chunk.length < buffer.length) return;
    }
  }

  function followFile(onLine: (line: string, cursor: LogCursor) => void): void {
    const now = statSync(path, { throwIfNoEntry: false });
    drainFile(onLine);
    if (!now || (now.ino === inode && fstatSync(descriptor).size >= position)) return;
    const next = open();
    closeSync(descriptor);
    [descriptor, inode, position] = [next, now.ino, 0];
    source = sourceOf();
    drainFile(onLine);
  }

  return { drain: opened.isFile() ? followFile : drainDevice, close: () => closeSync(descriptor) };
}
