import { InputError } from '@gpuvitals/protocol';
import { Command } from 'commander';
import { type AgentOptions, loadAgentConfig } from '../daemon/command.ts';

function withState(command: Command): Command {
  return command
    .option('--state <folder>', "the running agent's state folder")
    .option('--name <node>', "the agent's name, needed only where you may not list that folder");
}

export function pauseCommand(): Command {
  return withState(new Command('pause'))
    .description('Make the agent let go of the driver, so that it can be reset or unloaded.')
    .option('--timeout <seconds>', 'how long to wait for that', '60')
    .action(async (options: AgentOptions & { timeout: string }) => {
      const timeoutS = Number(options.timeout);
      if (!(timeoutS > 0)) throw new InputError('--timeout takes a number of seconds');
      const { pause } = await import('./pause.ts');
      console.log(await pause(loadAgentConfig(options), timeoutS));
    });
}

export function resumeCommand(): Command {
  return withState(new Command('resume'))
    .description('End a pause: the agent reads and probes the GPUs again.')
    .action(async (options: AgentOptions) => {
      const { resume } = await import('./pause.ts');
      console.log(await resume(loadAgentConfig(options)));
    });
}
