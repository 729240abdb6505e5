const INTERVAL_MS = { terminal: 250, log: 5000 };

/** Passes a file's bytes on, and tells on standard error how far a slow read has come. */
export async function* withProgress(
  source: AsyncIterable<Uint8Array>,
  name: string,
  sizeBytes: number,
): AsyncGenerator<Uint8Array> {
  const { isTTY } = process.stderr;
  const intervalMs = isTTY ? INTERVAL_MS.terminal : INTERVAL_MS.log;
  const clearLine = isTTY ? '\r\x1b[K' : '';
  let readBytes = 0;
  let dueMs = performance.now() + 1000;
  try {
    for await (const chunk of source) {
      readBytes += chunk.length;
      if (performance.now() >= dueMs) {
        const share = sizeBytes > 0 ? ` (${Math.floor((100 * readBytes) / sizeBytes)}%)` : '';
        process.stderr.write(
          `${clearLine}Reading ${name}: ${Math.floor(readBytes / 1e6)} MB${share}${isTTY ? '' : '\n'}`,
        );
        dueMs = performance.now() + intervalMs;
      }
      yield chunk;
    }
  } finally {
    process.stderr.write(clearLine);
  }
}
