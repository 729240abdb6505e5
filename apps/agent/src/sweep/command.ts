import { Command } from 'commander';
import type { CheckFlags } from '../check/command.ts';

export interface SweepFlags
  extends Pick<CheckFlags, 'config' | 'json' | 'shared' | 'spool' | 'recheck' | 'name'> {
  percent?: string;
  clients?: string;
  app?: string[];
  workdir?: string;
  pattern?: string;
  patternFile?: string;
  copyTimeout?: string;
  rounds?: string;
  gpu?: string;
  fresh?: boolean;
}

export function sweepCommand(): Command {
  return new Command('sweep')
    .description(
      'Find the best MPS thread percentage and number of copies for a workload. Exits as check does.',
    )
    .option('--percent <list>', 'thread percentages (default: 20,40,70,100)')
    .option('--clients <list>', 'numbers of copies that run at once (default: 1-8)')
    .option(
      '--app <name=command>',
      'a shell command, or the name alone of a built-in or configured app; repeatable ' +
        '(default: compute-bound, memory-bound and launch-bound)',
      (app: string, earlier: string[] = []) => [...earlier, app],
    )
    .option(
      '--workdir <folder>',
      "copied for each copy of a command (default: links to this folder's contents)",
    )
    .option('--pattern <regex>', "finds the run time, in seconds, in a copy's output (default: the clock)")
    .option('--pattern-file <file>', 'search this file of the working folder, not the output')
    .option('--copy-timeout <seconds>', 'a copy of a command that takes longer has failed (default: 7200)')
    .option(
      '--rounds <count>',
      'how often to run each cell (default: 3 for built-in workloads, 1 for commands)',
    )
    .option('--gpu <index>', 'the GPU, as nvidia-smi counts (default: the first that is free)')
    .option('--fresh', 'start again, without the cells that an interrupted sweep kept')
    .option('--shared', "run even on a GPU that has someone else's process")
    .option('--json', 'print the report as JSON')
    .option('--spool <folder>', "also leave the run there, for this node's agent")
    .option('--recheck <id>', 'the recheck that this run answers')
    .option('--name <node>', "this node's name (default: its short host name)")
    .action(async (flags: SweepFlags) => {
      const { sweep } = await import('./sweep.ts');
      process.exitCode = await sweep(flags);
    });
}
