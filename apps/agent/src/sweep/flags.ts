import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { type SweepApp, sweepAppSchema } from '@gpuvitals/config';
import { isSweepWorkload, MAX_SWEEP_CLIENTS } from '@gpuvitals/probes';
import { InputError } from '@gpuvitals/protocol';
import type { SweepFlags } from './command.ts';

const FLAG_OF_SETTING: Record<string, string> = {
  command: '--app',
  pattern: '--pattern',
  patternFile: '--pattern-file',
  timeoutS: '--copy-timeout',
};

/** `1-4,8`, and as people also type it: `1..4`, `20%, 40%`, `20 40`. */
function parseList(flag: string, text: string | undefined, most: number): number[] | undefined {
  if (text === undefined) return undefined;
  const parts = text
    .replace(/\s*(\.\.|[-–])\s*/g, '-')
    .split(/[\s,;]+/)
    .filter(Boolean);
  const numbers = parts.flatMap((part) => {
    const [, first, last = first] = /^(\d+)%?(?:-(\d+)%?)?$/.exec(part) ?? [];
    if (!(Number(first) >= 1 && Number(first) <= Number(last) && Number(last) <= most)) {
      throw new InputError(
        `${flag} takes whole numbers from 1 to ${most}, or ranges such as 1-8, not "${part}"`,
      );
    }
    return Array.from({ length: Number(last) - Number(first) + 1 }, (_, step) => Number(first) + step);
  });
  if (numbers.length === 0) throw new InputError(`${flag} is empty`);
  return [...new Set(numbers)];
}

function parseCount(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text.trim())) return Number(text);
  throw new InputError(`${flag} takes a whole number, not "${text}"`);
}

function defineApp(name: string, command: string, flags: SweepFlags): SweepApp {
  const { workdir, pattern, patternFile, copyTimeout } = flags;
  if (isSweepWorkload(name))
    throw new InputError(`${name} is a built-in workload: give your command another name`);
  const folder = resolve(workdir ?? '.');
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`--workdir: ${folder} is not a folder`);
  const timeoutS = parseCount('--copy-timeout', copyTimeout);
  const parsed = sweepAppSchema.safeParse({
    command,
    folder,
    link: workdir === undefined,
    pattern,
    patternFile,
    timeoutS,
  });
  if (parsed.success) return parsed.data;
  const mistakes = parsed.error.issues.map(
    ({ path, message }) => `${FLAG_OF_SETTING[String(path[0])]}: ${message}`,
  );
  throw new InputError(mistakes.join('\n'));
}

export interface SweepRequest {
  /** The probe's parameters that were given. */
  params: Record<string, unknown>;
  /** The apps that were given with a command. */
  commands: Record<string, SweepApp>;
}

export function parseSweepFlags(flags: SweepFlags): SweepRequest {
  const given = (flags.app ?? []).map((app) => {
    const [name = '', ...rest] = app.split('=');
    return { name: name.trim(), command: rest.length > 0 ? rest.join('=') : undefined };
  });
  const names = given.map(({ name }) => name);
  const repeated = names.find((name, position) => names.indexOf(name) !== position);
  if (repeated) throw new InputError(`--app names ${repeated} twice`);
  const commands = given.flatMap(({ name, command }) =>
    command === undefined ? [] : [[name, defineApp(name, command, flags)]],
  );
  if (commands.length === 0 && (flags.workdir ?? flags.pattern ?? flags.patternFile ?? flags.copyTimeout)) {
    throw new InputError(
      '--workdir, --pattern, --pattern-file and --copy-timeout go with --app NAME=COMMAND',
    );
  }
  const params = {
    apps: flags.app && names,
    percents: parseList('--percent', flags.percent, 100),
    clients: parseList('--clients', flags.clients, MAX_SWEEP_CLIENTS),
    rounds: parseCount('--rounds', flags.rounds),
    gpu: parseCount('--gpu', flags.gpu),
    resume: flags.fresh && false,
  };
  return {
    params: Object.fromEntries(Object.entries(params).filter(([, value]) => value !== undefined)),
    commands: Object.fromEntries(commands),
  };
}
