import type { NodeSummary } from './nodes.ts';

export const LIVE_PATH = 'api/v1/live';

/** With nothing to tell, the server still sends an empty update this often. */
export const LIVE_HEARTBEAT_MS = 2000;

/** What has changed since the last update. */
export interface LiveUpdate {
  nodes: NodeSummary[];
  removedNodes: string[];
  topics: string[];
}
