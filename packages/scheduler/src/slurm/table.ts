export type Row = Record<string, string>;

/** Lines of `|`-separated fields. The last column is free text, and may hold the separator. */
export function readTable(output: string, columns: readonly string[]): Row[] {
  const lines = output.split('\n').filter((line) => line.trim() !== '');
  return lines.map((line) => {
    const fields = line.replace(/\|\s*$/, '').split('|');
    const last = fields.splice(columns.length - 1).join('|');
    return Object.fromEntries([...fields, last].map((field, index) => [columns[index], field.trim()]));
  });
}

/** The argument of `--Format` that prints such lines, with no field cut short. */
export function formatOf(columns: readonly string[]): string {
  return `--Format=${columns.map((column) => `${column}:|`).join(',')}`;
}
