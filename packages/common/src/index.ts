export * from './cut-short.ts';
export * from './lists.ts';
export * from './plural.ts';
export * from './queue.ts';
