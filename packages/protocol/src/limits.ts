/** Input past one of these is refused before any work is done on it. */
export const LIMITS = {
  messageBytes: 1024 * 1024,
  messageDepth: 16,
  messagesPerSecond: 100,
  messageBurst: 1000,
  bytesPerSecond: 256 * 1024,
  byteBurst: 4 * 1024 * 1024,
  recordsPerMessage: 200,
  hostListNodes: 20_000,
  hostListLength: 200_000,
  pointsPerSeries: 500,
  queryDays: 5 * 366,
} as const;
