export * from './definition.ts';
export * from './mpi-pingpong.ts';
export * from './mps.ts';
export * from './mps-sweep.ts';
