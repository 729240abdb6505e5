export type * from './cuda-calls.ts';
export * from './load.ts';
