import { InputError, type Labels, labelsKey, labelsSchema } from '@gpuvitals/protocol';
import { quote } from '../read/file-state.ts';

export const REQUIRED_COLUMNS = ['time', 'node', 'gpu', 'metric', 'value', 'unit'] as const;
export const HISTORY_COLUMNS = [...REQUIRED_COLUMNS, 'uuid', 'model', 'labels', 'simulated'] as const;
export type HistoryColumn = (typeof HISTORY_COLUMNS)[number];

/** `bytes=8,pass=1`, or JSON where that would not read back the same. */
export function labelsCell(labels: Labels): string {
  const isPlain = Object.entries(labels).every((pair) => pair.every((text) => /^[\w.:/+-]+$/.test(text)));
  return isPlain ? labelsKey(labels) : JSON.stringify(labels);
}

function parseLabels(cell: string): unknown {
  if (cell.startsWith('{')) {
    try {
      return JSON.parse(cell);
    } catch {
      return undefined;
    }
  }
  const pairs = cell.split(/[,;]|\s(?=[\w.-]+=)/).filter((pair) => pair.trim());
  return Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/).map((part) => part.trim())));
}

export function readLabelsCell(cell: string): Labels {
  if (cell === '') return {};
  const { data } = labelsSchema.safeParse(cell.length <= 4096 ? parseLabels(cell) : undefined);
  if (!data) throw new InputError(`the labels ${quote(cell)} are neither name=value pairs nor a JSON object`);
  return data;
}
