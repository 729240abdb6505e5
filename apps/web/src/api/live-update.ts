import type { LiveUpdate, NodeSummary } from '@gpuvitals/protocol';
import type { Query } from '@tanstack/react-query';
import { NODES_PATH } from './fleet.ts';
import { queryClient } from './queries.ts';

const owed = new WeakSet<Query>();

/** A fetch under way may be older than the news, so one more follows it; a busy fleet never starves it. */
async function refresh(query: Query): Promise<void> {
  if (owed.has(query)) return;
  if (query.state.fetchStatus === 'fetching') {
    owed.add(query);
    await query.promise?.catch(() => undefined);
    owed.delete(query);
  }
  await queryClient.invalidateQueries({ queryKey: query.queryKey, exact: true }, { cancelRefetch: false });
}

function patchNodes(query: Query, { nodes: changed, removedNodes }: LiveUpdate): void {
  const held = (query.state.data as { nodes: NodeSummary[] } | undefined)?.nodes ?? [];
  const byName = new Map(held.map((node) => [node.name, node]));
  const isSameFleet = removedNodes.length === 0 && changed.every(({ name }) => byName.has(name));
  if (!isSameFleet || query.state.fetchStatus === 'fetching') {
    void refresh(query);
    return;
  }
  for (const node of changed) byName.set(node.name, node);
  queryClient.setQueryData(query.queryKey, { nodes: [...byName.values()] });
}

export function applyUpdate(update: LiveUpdate): void {
  const topics = new Set([...update.topics, ...update.nodes.map(({ name }) => `summary:${name}`)]);
  for (const query of queryClient.getQueryCache().getAll()) {
    const wanted = (query.meta?.topics ?? []) as string[];
    if (topics.has('*') || wanted.some((topic) => topics.has(topic))) void refresh(query);
    else if (query.queryKey[0] === NODES_PATH && update.nodes.length + update.removedNodes.length > 0) {
      patchNodes(query, update);
    }
  }
}
