import { createStore } from './store.ts';

const now = createStore(Date.now());
setInterval(() => now.set(Date.now()), 10_000);

/** The time, to within ten seconds. */
export const useNow = now.use;
