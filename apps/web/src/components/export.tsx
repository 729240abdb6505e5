import { type CsvCell, toCsv } from '@gpuvitals/formats/csv';
import type { ReactNode } from 'react';

export type ExportRow = Record<string, CsvCell>;

function download(fileName: string, text: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text]));
  link.download = fileName;
  link.click();
  URL.revokeObjectURL(link.href);
}

function csvOf(rows: readonly ExportRow[]): string {
  const header = [...new Set(rows.flatMap(Object.keys))];
  return toCsv([header, ...rows.map((row) => header.map((name) => row[name]))]);
}

/** Saves what a table or chart shows. `rows` is called only then. */
export function ExportButtons({ name, rows }: { name: string; rows: () => readonly ExportRow[] }): ReactNode {
  const fileName = name.toLowerCase().replace(/[^a-z0-9]+/g, '-');
  const writers = { CSV: csvOf, JSON: (all: readonly ExportRow[]): string => JSON.stringify(all, null, 2) };
  return (
    <span className="exports">
      {Object.entries(writers).map(([format, write]) => (
        <button
          key={format}
          type="button"
          className="quiet"
          aria-label={`Save ${name} as ${format}`}
          onClick={() => download(`${fileName}.${format.toLowerCase()}`, write(rows()))}
        >
          {format}
        </button>
      ))}
    </span>
  );
}
