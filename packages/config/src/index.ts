export type { AgentSettings } from './agent-settings.ts';
export * from './install.ts';
export * from './load.ts';
export type { MpiSettings } from './mpi-settings.ts';
export { type MpsSettings, type SweepApp, sweepAppSchema } from './mps-settings.ts';
export * from './program.ts';
export * from './schema.ts';
export * from './settings.ts';
export * from './telemetry-settings.ts';
