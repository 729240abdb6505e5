export * from './judge-records.ts';
export * from './judging/metrics.ts';
export * from './judging/references.ts';
export * from './judging/settings.ts';
