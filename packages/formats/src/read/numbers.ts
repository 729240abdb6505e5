import { InputError } from '@gpuvitals/protocol';

export type DecimalMark = 'point' | 'comma';

const PLAIN = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const GROUPED = {
  point: /^[+-]?[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d*)?$/,
  comma: /^[+-]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?$/,
};

/** A number as a program prints it. `nan`, `inf` and Fortran's asterisks are none. */
export function plainNumber(text: string | undefined): number | undefined {
  const value = text !== undefined && PLAIN.test(text) ? Number(text) : Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}

function readWith(mark: DecimalMark, typed: string): number | undefined {
  const text = typed.replace(/(?<=\d)[\s'’](?=\d{3})/g, '').replace('−', '-');
  const groupMark = mark === 'point' ? ',' : '.';
  if (text.includes(groupMark) && !GROUPED[mark].test(text)) return undefined;
  return plainNumber(text.replaceAll(groupMark, '').replace(',', '.'));
}

/** What a number such as 12,5 or 1,234.5 proves about the numbers beside it. */
export function decimalMarkOf(text: string): DecimalMark | undefined {
  const withPoint = readWith('point', text) !== undefined;
  const withComma = readWith('comma', text) !== undefined;
  if (withPoint === withComma) return undefined;
  return withPoint ? 'point' : 'comma';
}

/** A number as a person or a spreadsheet writes it. `mark` settles those like 1,234 that can be read two ways. */
export function typedNumber(text: string, mark: DecimalMark | undefined): number | undefined {
  if (mark === 'point' && PLAIN.test(text)) return plainNumber(text);
  const readings = { point: readWith('point', text), comma: readWith('comma', text) };
  if (readings.point === undefined || readings.comma === undefined || readings.point === readings.comma) {
    return readings.point ?? readings.comma;
  }
  if (mark) return readings[mark];
  throw new InputError(
    `the number ${text} is ambiguous: ${readings.point} or ${readings.comma}? Give --decimal-mark point or comma`,
  );
}
