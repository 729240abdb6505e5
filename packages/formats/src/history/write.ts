import type { Measurement } from '@gpuvitals/protocol';
import { csvRow } from '../write/csv.ts';
import { HISTORY_COLUMNS, labelsCell } from './columns.ts';

export interface HistoryRow extends Measurement {
  time: string;
  node: string;
  simulated?: boolean;
}

export const HISTORY_HEADER = csvRow(HISTORY_COLUMNS);

export function historyLine(row: HistoryRow): string {
  const cells = { ...row, labels: labelsCell(row.labels), simulated: row.simulated ?? false };
  return csvRow(HISTORY_COLUMNS.map((column) => cells[column]));
}

export function historyCsv(rows: readonly HistoryRow[]): string {
  return HISTORY_HEADER + rows.map(historyLine).join('');
}
