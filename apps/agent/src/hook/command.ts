import type { ConfigOption } from '@gpuvitals/config';
import { HOOK_EVENTS, type HookEvent } from '@gpuvitals/protocol';
import { Argument, Command } from 'commander';

export interface HookFlags extends ConfigOption {
  gpus: string;
  job?: string;
  name?: string;
}

export function hookCommand(): Command {
  return new Command('hook')
    .description("Probe between jobs, if scheduler.hooks chooses this node. A scheduler's hook calls this.")
    .addArgument(new Argument('<event>', 'why the scheduler calls').choices(HOOK_EVENTS))
    .requiredOption('--gpus <list>', "the job's GPUs, as CUDA_VISIBLE_DEVICES lists them, or `all`")
    .option('--job <id>', 'the job that starts or ends')
    .option('--name <node>', "this node's name (default: its short host name)")
    .action(async (event: HookEvent, flags: HookFlags) => {
      const { runHook } = await import('./hook.ts');
      await runHook(event, flags);
    });
}
