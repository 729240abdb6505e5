export * from './backoff.ts';
export * from './connection.ts';
export * from './endpoint.ts';
