import { readdirSync, readFileSync } from 'node:fs';

/** `unseen`: /proc is mounted with hidepid, so that we cannot tell. */
export type BatchDaemon = { state: 'running'; name: string } | { state: 'none' } | { state: 'unseen' };

function liveProgramName(procFolder: string, pid: string): string | undefined {
  try {
    const [, name, state] = /\((.*)\) (\S)/s.exec(readFileSync(`${procFolder}/${pid}/stat`, 'utf8')) ?? [];
    return state === 'Z' ? undefined : name;
  } catch {
    return undefined;
  }
}

/** Looks for a scheduler's node daemon among the processes. */
export function findBatchDaemon(names: readonly string[], procFolder = '/proc'): BatchDaemon {
  if (names.length === 0) return { state: 'none' };
  for (const pid of readdirSync(procFolder).filter((entry) => /^\d+$/.test(entry))) {
    const name = liveProgramName(procFolder, pid);
    if (name && names.includes(name)) return { state: 'running', name };
  }
  return { state: liveProgramName(procFolder, '1') ? 'none' : 'unseen' };
}
