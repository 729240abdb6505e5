import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { installPath } from '@gpuvitals/config';
import { nativePath } from '@gpuvitals/native';
import { InputError, messageOf } from '@gpuvitals/protocol';
import { Command } from 'commander';

function runWrapper(
  [command = '', ...flags]: readonly string[],
  args: readonly string[],
  input = '',
): string {
  const { error, status, stdout, stderr } = spawnSync(command, [...flags, ...args], {
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
  if (error && status === null) throw new InputError(`Cannot start the compiler wrapper: ${error.message}`);
  if (status !== 0) throw new InputError(`${command} failed:\n${stderr.trim()}`);
  return stdout;
}

function buildMpi(words: string[], { output }: { output?: string }): void {
  const wrapper = words.flatMap((word) => word.split(' ')).filter(Boolean);
  const macros = runWrapper(wrapper, ['-E', '-dM', '-x', 'c', '-'], '#include <mpi.h>\n');
  const program = resolve(
    output ?? nativePath(`gpuvitals-pingpong-${/\bOPEN_MPI\b/.test(macros) ? 'openmpi' : 'mpich'}`),
  );
  const folder = installPath('packages/native/mpi');
  const sources = readdirSync(folder)
    .filter((name) => name.endsWith('.c'))
    .map((name) => join(folder, name));
  // Other nodes may be running the old one.
  const draft = `${program}.${process.pid}`;
  try {
    mkdirSync(dirname(program), { recursive: true });
    runWrapper(wrapper, ['-O2', ...sources, '-o', draft, '-ldl']);
    renameSync(draft, program);
  } catch (error) {
    rmSync(draft, { force: true });
    throw new InputError(`${messageOf(error)}\nWhere the installation is read-only, give --output.`);
  }
  console.log(output ? `Built ${program}. Name it in the setting mpi.program.` : `Built ${program}`);
}

export function buildMpiCommand(): Command {
  return new Command('build-mpi')
    .description("Build the ping-pong program again, for this site's MPI.")
    .argument('[wrapper...]', "the MPI's C compiler wrapper, such as cc on a Cray; put its flags after --", [
      'mpicc',
    ])
    .option('--output <file>', 'put the program here, and leave the installation as it is')
    .action(buildMpi);
}
