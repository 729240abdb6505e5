import { type Labels, type Measurement, normalizePci, type ProbedGpu } from '@gpuvitals/protocol';
import type { Origin } from '../read/evidence.ts';
import { anyOf, type Format, type LineReader } from '../read/format.ts';
import { plainNumber } from '../read/numbers.ts';
import { convert, storedUnit } from '../read/units.ts';

const BANNER = /^\s*nvbandwidth Version:/i;
const RUNNING = /^\s*Running (\w{1,80}_(?:ce|sm|tma)|device_local_copy)\.\s*$/i;
const DEVICE = /^\s*Device (\d{1,3}): (.{1,128}?)(?: \(([0-9a-f:]+)\))?\s*$/i;
const MATRIX_HEADING = /\b(CPU|GPU)\(row\).*\((GB\/s|ns)\)\s*$|^\s*memcpy local GPU.*\((GB\/s)\)/i;

// Copies of pinned memory by the copy engine, one way and one GPU at a time: the bandwidth probe's own method.
const OUR_METRICS = new Map([
  ['host_to_device_memcpy_ce', 'bandwidth.h2d'],
  ['device_to_host_memcpy_ce', 'bandwidth.d2h'],
]);

interface Session {
  origin: Origin;
  gpus: Map<number, ProbedGpu>;
  measurements: Measurement[];
  setup: Labels;
}

interface Matrix {
  metric: string;
  unit: string;
  rowsAreGpus: boolean;
  labels: Labels;
  columns?: number[];
}

export const nvbandwidth: Format = {
  title: 'nvbandwidth',
  opening: anyOf(BANNER, RUNNING),
  open(evidence): LineReader {
    const fresh = (): Session => ({
      origin: evidence.here(),
      gpus: new Map(),
      measurements: [],
      setup: {},
    });
    let run = fresh();
    let test: string | undefined;
    let matrix: Matrix | undefined;

    function end(): void {
      const { origin, gpus, measurements, setup } = run;
      if (measurements.length === 0) return;
      const cut = test && ({ outcome: 'error', reason: `The output stops in ${test}.` } as const);
      evidence.addRun(origin, {
        probe: 'nvbandwidth',
        gpus: [...gpus.values()],
        measurements,
        setup,
        ...cut,
      });
    }

    function readRow({ metric, unit, rowsAreGpus, labels, columns = [] }: Matrix, text: string): void {
      const [row, ...cells] = text.trim().split(/\s+/);
      const values = cells.map((cell) => (cell === 'N/A' ? null : plainNumber(cell)));
      if (values.length !== columns.length || values.includes(undefined)) {
        evidence.unreadable('a row of the matrix', text);
        return;
      }
      values.forEach((value, at) => {
        const index = columns[at] ?? 0;
        if (typeof value !== 'number') return;
        if (run.gpus.size > 0 && !run.gpus.has(index)) {
          evidence.note(
            `${test} has a column for GPU ${index}, which is not among the devices and is left out`,
          );
          return;
        }
        const { uuid, model } = run.gpus.get(index) ?? {};
        const side: Labels =
          rowsAreGpus || row !== '0' ? { [rowsAreGpus ? 'peer' : 'cpu']: String(row) } : {};
        const stored = storedUnit(metric, unit);
        run.measurements.push({
          ...{ gpu: index, uuid, model, metric },
          ...{ value: convert(value, unit, stored), unit: stored, labels: { ...labels, ...side } },
        });
      });
    }

    return {
      line(text): void {
        if (BANNER.test(text)) {
          end();
          run = fresh();
        }
        const [, driver] = /^\s*Driver Version: (\S{1,32})/i.exec(text) ?? [];
        if (driver) run.setup.driver = driver;
        const [, index, model, address = ''] = DEVICE.exec(text) ?? [];
        if (index)
          run.gpus.set(Number(index), { ...evidence.gpu(Number(index)), model, pci: normalizePci(address) });
        test = RUNNING.exec(text)?.[1]?.toLowerCase() ?? (/^\s*(SUM |Waived)/i.test(text) ? undefined : test);
        if (!test) {
          matrix = undefined;
          return;
        }

        const [isHeading, rows, unit = 'GB/s'] = MATRIX_HEADING.exec(text) ?? [];
        if (isHeading) {
          // A test in both directions prints a matrix for each, and one for their total.
          const [, part] = /\b((?:Read|Write)[12]|Total) bandwidth/.exec(text) ?? [];
          const metric = OUR_METRICS.get(test) ?? `nvbandwidth.${test}`;
          matrix = { metric, unit, rowsAreGpus: rows === 'GPU', labels: part ? { part } : {} };
        } else if (/^\s*\d+(\s|$)/.test(text)) {
          if (!matrix) evidence.unreadable('a matrix that has no heading', text);
          else if (matrix.columns) readRow(matrix, text);
          else matrix.columns = text.trim().split(/\s+/).map(Number);
        }
      },
      end,
    };
  },
};
