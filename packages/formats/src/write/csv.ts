// Browsers load this file too, so it imports nothing.

export type CsvCell = string | number | boolean | null | undefined;

// A leading apostrophe is itself guarded, so that taking one off always gives the original back.
const NEEDS_GUARD = /^(?:\s*[=+\-@＝＋－＠]|[\t\r'])/;

function encode(cell: CsvCell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = NEEDS_GUARD.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One row with its line end. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function csvRow(cells: readonly CsvCell[]): string {
  return `${cells.map(encode).join(',')}\r\n`;
}

/** The header is the first row. */
export function toCsv(rows: readonly (readonly CsvCell[])[]): string {
  return rows.map(csvRow).join('');
}

/** The text that `csvRow` was given. */
export function unguardCell(text: string): string {
  return text.startsWith("'") && NEEDS_GUARD.test(text.slice(1)) ? text.slice(1) : text;
}
