import { columns, withoutControls } from '@gpuvitals/formats/text';

export function formatTable(rows: readonly (readonly string[])[]): string {
  return withoutControls(columns(rows).join('\n'));
}
