// Prints the licences of the libraries that the named workspaces bundle.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

interface Library {
  name: string;
  versions: string[];
  paths: string[];
  license: string;
}

const filters = process.argv.slice(2).flatMap((workspace) => ['--filter', `${workspace}...`]);
const listed = execFileSync('pnpm', ['licenses', 'list', '--prod', '--json', ...filters], {
  encoding: 'utf8',
});

for (const { name, versions, license, paths } of Object.values<Library[]>(JSON.parse(listed)).flat()) {
  const [folder = '.'] = paths;
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|notice|copying)/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
  console.log([`==== ${name} ${versions.join(', ')} (${license})`, ...texts, ''].join('\n\n'));
}
