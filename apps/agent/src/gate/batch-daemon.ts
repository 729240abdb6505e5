import { listProcesses } from '../process-stat.ts';

/** `unseen`: /proc is mounted with hidepid, so that we cannot tell. */
export type BatchDaemon = { state: 'running'; name: string } | { state: 'none' } | { state: 'unseen' };

/** Looks for a scheduler's node daemon among the processes. */
export function findBatchDaemon(names: readonly string[], procFolder = '/proc'): BatchDaemon {
  if (names.length === 0) return { state: 'none' };
  const live = listProcesses(procFolder).filter(({ isZombie }) => !isZombie);
  const daemon = live.find(({ name }) => names.includes(name));
  if (daemon) return { state: 'running', name: daemon.name };
  return { state: live.some(({ pid }) => pid === 1) ? 'none' : 'unseen' };
}
