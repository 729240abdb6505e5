export * from './agent.ts';
export * from './derecho.ts';
export * from './fleet.ts';
export * from './history.ts';
export * from './scenario.ts';
export * from './simulation.ts';
export type { SimulatedJob } from './workload.ts';
