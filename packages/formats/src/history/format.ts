import { InputError } from '@gpuvitals/protocol';
import { CsvError, type Info, parse } from 'csv-parse/sync';
import type { Evidence } from '../read/evidence.ts';
import type { Format, LineReader } from '../read/format.ts';
import { FILE_LIMITS } from '../read/limits.ts';
import { decimalMarkOf } from '../read/numbers.ts';
import { dateOrderOf } from '../read/times.ts';
import { unguardCell } from '../write/csv.ts';
import { HISTORY_COLUMNS, REQUIRED_COLUMNS } from './columns.ts';
import { type Cells, createRowReader, type Habits } from './row.ts';
import { addAsRuns, type LooseMeasurement } from './runs.ts';

const heading = (name: string): string => String.raw`(?:^|[,;\t|])[ "]*${name}[ "]*(?:[,;\t|]|$)`;
const HEADER = new RegExp(`^(?=.*${heading('metric')})(?=.*${heading('value')})`, 'i');

function delimiterOf(header: string): string {
  const count = (mark: string): number => header.split(mark).length;
  return [',', ';', '\t', '|'].reduce((best, mark) => (count(mark) > count(best) ? mark : best));
}

/** The different answers that the rows give. */
function opinions<Answer>(rows: readonly Cells[], opinionOf: (row: Cells) => Answer | undefined): Answer[] {
  return [...new Set(rows.map(opinionOf))].filter((answer) => answer !== undefined);
}

function habitsOf(rows: readonly Cells[], delimiter: string, { options }: Evidence): Habits {
  const orders = opinions(rows, ({ time }) => dateOrderOf(time));
  const marks = opinions(rows, ({ value }) => decimalMarkOf(value));
  // With no proof, 1.234 has a decimal point unless the file has semicolons, and then 1,234 has a decimal comma.
  const [usual, other] = delimiter === ';' ? (['comma', '.'] as const) : (['point', ','] as const);
  if (marks.length === 0 && !rows.some(({ value }) => value.includes(other))) marks.push(usual);
  return {
    dateOrder: options.dateOrder ?? (orders.length === 1 ? orders[0] : undefined),
    decimalMark: options.decimalMark ?? (marks.length === 1 ? marks[0] : undefined),
  };
}

function readCells(text: string, delimiter: string, firstLine: number, evidence: Evidence): Cells[] {
  const rows: Cells[] = [];
  let names: string[] = [];
  function take(record: string[], { lines }: Info): null {
    const line = firstLine + lines - 1;
    const filled = record.findLastIndex((cell) => cell !== '') + 1;
    // The header comes again where files were joined.
    if (names.length === 0 || record.filter((cell) => /^(metric|value)$/i.test(cell)).length === 2) {
      names = record.slice(0, filled).map((cell) => cell.toLowerCase());
      const missing = REQUIRED_COLUMNS.filter((name) => !names.includes(name));
      if (missing.length > 0)
        throw new InputError(`the header on line ${line} has no column "${missing.join('", "')}"`);
      const twice = HISTORY_COLUMNS.find((name) => names.indexOf(name) !== names.lastIndexOf(name));
      if (twice) throw new InputError(`the header on line ${line} has the column "${twice}" twice`);
    } else if (filled > names.length) {
      evidence.error(
        `${filled} cells under ${names.length} headings: quote any cell that holds "${delimiter}"`,
        line,
      );
    } else if (filled > 0 && !/^(# |```)/.test(record[0] ?? '')) {
      const cells = { line } as Cells;
      for (const name of HISTORY_COLUMNS) cells[name] = unguardCell(record[names.indexOf(name)] ?? '');
      rows.push(cells);
    }
    return null;
  }
  try {
    parse(text, { delimiter, relax_column_count: true, relax_quotes: true, trim: true, on_record: take });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    evidence.error('a quotation mark is out of place or never closed', (rows.at(-1)?.line ?? firstLine) + 1);
  }
  return rows;
}

function* readRows(rows: readonly Cells[], habits: Habits, evidence: Evidence): Generator<LooseMeasurement> {
  const readRow = createRowReader(habits);
  for (const row of rows) {
    try {
      yield readRow(row);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      evidence.error(error.message, row.line);
    }
  }
}

/** How a date or a number is meant may show only in the last row, so rows are read once all are there. */
export const historyCsvFormat: Format = {
  title: 'history CSV',
  opening: HEADER,
  isDocument: true,
  open(evidence): LineReader {
    const firstLine = evidence.lineNumber;
    let delimiter: string | undefined;
    let text = '';
    return {
      line(line): boolean {
        delimiter ??= delimiterOf(line);
        text += `${line}\n`;
        if (text.length > FILE_LIMITS.documentCharacters)
          throw new InputError('the table is too large: split it');
        return true;
      },
      end(): void {
        const rows = readCells(text, delimiter ?? ',', firstLine, evidence);
        addAsRuns(readRows(rows, habitsOf(rows, delimiter ?? ',', evidence), evidence), evidence);
      },
    };
  },
};
