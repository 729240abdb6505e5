import { spawn } from 'node:child_process';
import { closeSync, createReadStream, existsSync, openSync } from 'node:fs';
import { cp, mkdir, readdir, realpath, rm, symlink } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { SweepApp } from '@gpuvitals/config';
import { describeExit, superviseChild } from '../child.ts';

/** A copy of a user's command failed. That spoils its cell, not the sweep. */
export class CopyFailure extends Error {}

export interface Copy {
  /** Resolves when its command has ended. */
  ended: Promise<unknown>;
  /** After it has ended. Throws `CopyFailure` where there is none. */
  runtimeS(): Promise<number>;
  /** Ends whatever is left of its processes. */
  stop(): Promise<void>;
}

/** Else the time of an earlier run would stand in for a copy that wrote none. */
async function removeOwnFile(folder: string, name: string): Promise<void> {
  const parent = dirname(join(folder, name));
  if (!existsSync(parent)) return;
  if ((await realpath(parent)) !== join(await realpath(folder), dirname(name))) {
    throw new Error(
      `${name} lies behind a link, so all copies would write the same file: give a folder to copy`,
    );
  }
  await rm(join(folder, name), { force: true });
}

export async function makeWorkingFolder(
  { folder, link, patternFile }: SweepApp,
  target: string,
): Promise<void> {
  await mkdir(target);
  if (folder === undefined) return;
  if (link) {
    for (const name of await readdir(folder)) await symlink(resolve(folder, name), join(target, name));
  } else {
    await cp(`${folder}/.`, target, { recursive: true, preserveTimestamps: true });
  }
  if (patternFile) await removeOwnFile(target, patternFile);
}

async function lastMatch(file: string, pattern: RegExp): Promise<string | undefined> {
  if (!existsSync(file)) return undefined;
  let found: string | undefined;
  for await (const line of createInterface({ input: createReadStream(file) })) {
    const match = pattern.exec(line);
    if (match) found = match[1] ?? match[0];
  }
  return found?.trim();
}

export function startCopy(app: SweepApp, number: number, folder: string, env: NodeJS.ProcessEnv): Copy {
  const logFile = `${folder}.log`;
  const log = openSync(logFile, 'a');
  const startMs = performance.now();
  // In a group of its own, so that Ctrl-C cannot kill it in mid-kernel.
  const running = spawn(app.command, {
    shell: true,
    cwd: folder,
    env: { ...env, SWEEP_COPY: String(number) },
    detached: true,
    stdio: ['ignore', log, log],
  });
  closeSync(log);
  const child = superviseChild(running, { group: true });
  const ended = child.exited.then((exit) => ({ exit, clockS: (performance.now() - startMs) / 1000 }));

  async function runtimeS(): Promise<number> {
    const { exit, clockS } = await ended;
    if (exit.code !== 0) {
      const lastLine = await lastMatch(logFile, /\S.*/);
      throw new CopyFailure(`copy ${number} ${describeExit(exit)}${lastLine ? `: ${lastLine}` : ''}`);
    }
    if (app.pattern === undefined) return clockS;
    const found = await lastMatch(
      app.patternFile ? join(folder, app.patternFile) : logFile,
      new RegExp(app.pattern),
    );
    const seconds = Number(found);
    if (seconds > 0 && Number.isFinite(seconds)) return seconds;
    const cause = found === undefined ? 'found nothing' : `found "${found}", not a number of seconds,`;
    throw new CopyFailure(`the pattern ${cause} in ${app.patternFile ?? 'the output'} of copy ${number}`);
  }

  return { ended, runtimeS, stop: child.stop };
}
