import { LIVE_HEARTBEAT_MS, type LiveUpdate, type NodeSummary, type Topic } from '@gpuvitals/protocol';
import type { WebSocket } from 'ws';
import type { Needs } from '../../base/core/core.ts';
import type { Nodes } from '../../store/nodes/store.ts';
import type { Summaries } from '../nodes/summaries.ts';

export interface LiveFeed {
  add(browser: WebSocket): void;
  /** Sends what has changed since the last call. */
  broadcast(): void;
}

const FRESHNESS_INTERVAL_MS = 5000;
const STALLED_BYTES = 8 * 1024 * 1024;

/** A fresh node's time moves with every reading, which is no news. */
function signatureOf(summary: NodeSummary): string {
  return JSON.stringify(summary.fresh ? { ...summary, evidenceAt: null } : summary);
}

/** Tells browsers what has changed, a few times a second at most. */
export function createLiveFeed({
  events,
  lifecycle,
  nodes,
  summaries,
}: Needs<{ nodes: Nodes; summaries: Summaries }>): LiveFeed {
  const browsers = new Set<WebSocket>();
  const told = new Map<string, { signature: string; fresh: boolean }>();
  const changedNodes = new Set<string>();
  const topics = new Set<Topic>();
  let lastSentMs = 0;

  function collect(): LiveUpdate {
    const update: LiveUpdate = { nodes: [], removedNodes: [], topics: [...topics] };
    for (const name of changedNodes) {
      const node = nodes.find(name);
      if (!node) {
        told.delete(name);
        update.removedNodes.push(name);
        continue;
      }
      const summary = summaries.of(node);
      const signature = signatureOf(summary);
      if (told.get(name)?.signature !== signature) update.nodes.push(summary);
      told.set(name, { signature, fresh: summary.fresh });
    }
    changedNodes.clear();
    topics.clear();
    return update;
  }

  function broadcast(): void {
    if (browsers.size === 0) {
      topics.clear();
      return;
    }
    const update = collect();
    const isEmpty = update.nodes.length + update.removedNodes.length + update.topics.length === 0;
    if (isEmpty && Date.now() - lastSentMs < LIVE_HEARTBEAT_MS) return;
    lastSentMs = Date.now();
    const text = JSON.stringify(update);
    for (const browser of browsers) {
      // It fetches everything anew when it reconnects.
      if (browser.bufferedAmount > STALLED_BYTES) browser.terminate();
      else browser.send(text);
    }
  }

  events.on('nodeChanged', ({ node }) => changedNodes.add(node));
  events.on('changed', ({ topic }) => topics.add(topic));
  events.on('changedElsewhere', () => topics.add('*'));

  // Going stale is the one change that nothing announces.
  lifecycle.every(FRESHNESS_INTERVAL_MS, 'Checking freshness', () => {
    for (const node of nodes.all())
      if (told.get(node.name)?.fresh !== summaries.isFresh(node)) changedNodes.add(node.name);
  });

  return {
    broadcast,
    add(browser): void {
      // The first browser fetches the present state itself; what changed while nobody watched is no news.
      if (browsers.size === 0) {
        for (const { name } of nodes.all()) changedNodes.add(name);
        collect();
      }
      browsers.add(browser);
      browser.on('close', () => browsers.delete(browser));
    },
  };
}
