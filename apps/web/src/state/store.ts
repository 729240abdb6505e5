import { useSyncExternalStore } from 'react';

export interface Store<T> {
  use(): T;
  set(value: T): void;
}

/** One value that any component may watch. */
export function createStore<T>(initial: T): Store<T> {
  let value = initial;
  const listeners = new Set<() => void>();

  function subscribe(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  return {
    use: () => useSyncExternalStore(subscribe, () => value),
    set(next): void {
      value = next;
      for (const listener of listeners) listener();
    },
  };
}
