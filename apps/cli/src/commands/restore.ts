import { Command } from 'commander';
import { type DataOptions, dataOption, loadServerConfig, localActor, withAccess } from '../data-folder.ts';

export function restoreCommand(): Command {
  return new Command('restore')
    .description("put a backup in place of a stopped server's databases, which are kept")
    .argument('<folder>', 'a folder that "gpuvitals backup" made')
    .addOption(dataOption())
    .action(async (folder: string, options: DataOptions) => {
      const { data } = loadServerConfig(options).server;
      const { restore } = await import('@gpuvitals/server');
      const replaced = restore(folder, data);
      console.log(`Restored ${folder} to ${data}`);
      if (replaced) console.log(`What was there is now in ${replaced}`);
      await withAccess(options, ({ audit }) =>
        audit.record({ actor: localActor(), action: 'data.restore', target: folder }),
      );
    });
}
