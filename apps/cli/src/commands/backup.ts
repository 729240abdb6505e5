import { Command } from 'commander';
import { type DataOptions, dataOption, loadServerConfig } from '../data-folder.ts';

export function backupCommand(): Command {
  return new Command('backup')
    .description('copy both databases into a new folder; the server may be running')
    .argument('<folder>', 'the backup to make')
    .addOption(dataOption())
    .action(async (folder: string, options: DataOptions) => {
      const { data } = loadServerConfig(options).server;
      const { backUp } = await import('@gpuvitals/server');
      backUp(data, folder);
      console.log(`Backed up ${data} to ${folder}`);
    });
}
