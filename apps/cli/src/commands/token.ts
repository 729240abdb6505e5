import { type Role, roleSchema } from '@gpuvitals/protocol';
import { Command, Option } from 'commander';
import { type DataOptions, dataOption, localActor, withAccess } from '../data-folder.ts';
import { formatTable } from '../table.ts';

function create(options: DataOptions & { role: Role; nodes?: string; name?: string }): Promise<void> {
  return withAccess(options, async ({ tokens }) => {
    console.log((await tokens.create(options, localActor())).secret);
  });
}

function list(options: DataOptions): Promise<void> {
  return withAccess(options, async ({ tokens }) => {
    const rows = (await tokens.list()).map(({ id, name, role, nodes, createdAt, revokedAt }) => [
      id,
      name,
      role,
      nodes ?? (role === 'agent' ? 'any' : ''),
      createdAt,
      revokedAt ?? '',
    ]);
    console.log(formatTable([['ID', 'NAME', 'ROLE', 'NODES', 'CREATED', 'REVOKED'], ...rows]));
  });
}

export function tokenCommand(): Command {
  const token = new Command('token').description('manage tokens for agents and the API');
  token
    .command('create')
    .description('print a new token; only its hash is kept')
    .addOption(new Option('--role <role>').choices(roleSchema.options).makeOptionMandatory())
    .option('--nodes <hostlist>', "the hosts that an agent's token speaks for (default: any)")
    .option('--name <name>', 'what the audit trail calls it')
    .addOption(dataOption())
    .action(create);
  token.command('list').description('list tokens').addOption(dataOption()).action(list);
  token
    .command('revoke <id>')
    .description('revoke a token and close its sockets')
    .addOption(dataOption())
    .action((id: string, options: DataOptions) =>
      withAccess(options, ({ tokens }) => tokens.revoke(id, localActor())),
    );
  return token;
}
