// Writes what prisma/schema has gained as the next migration: `pnpm prisma:migration NAME`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { schemaDrift } from './schema-drift.ts';

const name = process.argv[2];
if (!name) throw new Error('Give the migration a name');

const sql = await schemaDrift();
if (sql === undefined) {
  console.log('The migrations already match the schema.');
} else {
  const folder = `prisma/migrations/${new Date().toISOString().replace(/\D/g, '').slice(0, 14)}_${name}`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/migration.sql`, sql);
  console.log(folder);
}
