import { listSettings } from '@gpuvitals/config';
import type { z } from 'zod';
import { code, page, table } from './markdown.ts';

type JsonSchema = z.core.JSONSchema.JSONSchema;

function meaningOf({ description = '', enum: choices }: JsonSchema): string {
  return choices
    ? `${description} One of ${choices.map((choice) => code(String(choice))).join(', ')}.`
    : description;
}

/** A setting's row, and for a list or a map of objects a row for each of their keys. */
function rowsOf(key: string, schema: JsonSchema): string[][] {
  const entry = (schema.items ?? schema.additionalProperties) as JsonSchema | undefined;
  const prefix = schema.items ? `${key}[]` : `${key}.NAME`;
  const inner = Object.entries(entry?.properties ?? {}).flatMap(([name, child]) =>
    rowsOf(`${prefix}.${name}`, child as JsonSchema),
  );
  return [
    [code(key), schema.default === undefined ? '' : code(JSON.stringify(schema.default)), meaningOf(schema)],
    ...inner,
  ];
}

export function settingsPage(): string {
  const settings = listSettings();
  const sections = [...new Set(settings.map(({ path }) => path[0]))].flatMap((section) => [
    `## ${section}`,
    table(
      ['setting', 'default', 'meaning'],
      settings
        .filter(({ path }) => path[0] === section)
        .flatMap(({ path, schema }) => rowsOf(path.join('.'), schema)),
    ),
  ]);
  return page('Settings', [
    '[Configuration](../configuration.md) says where they go, and how to override one.',
    ...sections,
  ]);
}
