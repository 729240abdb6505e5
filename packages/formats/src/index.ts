export { createKernelLogReader, type KernelLogOptions } from './kernel-log/reader.ts';
export { type CsvCell, csvRow, toCsv } from './write/csv.ts';
