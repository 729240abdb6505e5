import { execFileSync } from 'node:child_process';
import { installPath } from '@gpuvitals/config';
import { page } from './markdown.ts';

/** The built program's own help, for each command below `words`. */
function helpSections(words: readonly string[]): string[] {
  const [program = '', ...command] = words;
  const help = execFileSync(installPath(`bin/${program}`), [...command, '--help'], { encoding: 'utf8' });
  const subcommands = [...(help.split('\nCommands:\n')[1] ?? '').matchAll(/^ {2}([a-z-]+)/gm)].map(
    ([, name]) => name as string,
  );
  if (subcommands.length === 0)
    return [`## ${words.join(' ')}`, `\`\`\`\n${help.replace(/^ +-h, --help.*\n/m, '')}\`\`\``];
  return subcommands.filter((name) => name !== 'help').flatMap((name) => helpSections([...words, name]));
}

export function commandsPage(): string {
  return page('Commands', [
    '`check`, `inspect`, `status` and `recheck --wait` exit as monitoring plug-ins do: 2 for a fail, 1 for a warn, 3 where they could not tell, and else 0. Any command exits with 3 when it is misused or fails.',
    ...helpSections(['gpuvitals']),
    ...helpSections(['gpuvitals-agent']),
  ]);
}
