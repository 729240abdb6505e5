import { gpuProblem, type MetricDefinition, TOOL_FINDINGS, TOOL_METRICS } from '@gpuvitals/probes';
import { type Labels, type Measurement, type Problem, plural } from '@gpuvitals/protocol';
import type { Evidence, Origin } from '../read/evidence.ts';
import type { Format, LineReader } from '../read/format.ts';
import { measure, numbersOf, WHOLE_NODE } from './measure.ts';

/** A table with a row for each message size, which starts with the size in bytes. */
interface Table {
  origin: Origin;
  probe: string;
  labels: Labels;
  latency?: { column: number; metric: MetricDefinition };
  rate?: { column: number; metric: MetricDefinition; peak: MetricDefinition };
  rows: number[][];
  /** The first size at which OSU's validation failed. */
  invalidBytes?: number;
}

function measurementsOf({ labels, latency, rate, rows }: Table): Measurement[] {
  const ofSize = ([bytes]: number[]): Labels => ({ ...labels, bytes: String(bytes) });
  const measurements: Measurement[] = [];
  if (latency) {
    const times = rows.map((row) =>
      measure(WHOLE_NODE, latency.metric, row[latency.column] ?? 0, 'us', ofSize(row)),
    );
    // Half a round trip of one size is the very quantity that our own ping-pong times.
    measurements.push(...times.slice(0, 1), ...times.map((time) => ({ ...time, metric: 'mpi.time' })));
  }
  if (rate) {
    const rates = rows.map((row) =>
      measure(WHOLE_NODE, rate.metric, row[rate.column] ?? 0, 'MB/s', ofSize(row)),
    );
    const peak = Math.max(...rates.map(({ value }) => value));
    // The peak depends on how far the sizes go, so only tables that go as far are compared.
    const reach = { ...labels, upToBytes: String(rows.at(-1)?.[0]) };
    measurements.push(measure(WHOLE_NODE, rate.peak, peak, 'GB/s', reach), ...rates);
  }
  return measurements;
}

function problemsOf({ probe, invalidBytes }: Table): Problem[] {
  if (invalidBytes === undefined) return [];
  const message = `${probe} failed its validation with messages of ${plural(invalidBytes, 'byte')}.`;
  return [gpuProblem(WHOLE_NODE, TOOL_FINDINGS.osuInvalid, { verdict: 'fail', message })];
}

/** `heading` sees each line first, and gives the table that starts there, or null to pass over one of another kind. */
function readTables(
  evidence: Evidence,
  heading: (text: string, open?: Table) => Table | null | undefined,
): LineReader {
  let table: Table | undefined;
  function end(): void {
    if (table?.rows.length === 0) evidence.error('this table has no rows', table.origin.line);
    else if (table) {
      const results = { measurements: measurementsOf(table), problems: problemsOf(table) };
      evidence.addRun(table.origin, { probe: table.probe, ...results });
    }
  }
  return {
    line(text): void {
      const next = heading(text, table);
      if (next !== undefined) {
        end();
        table = next ?? undefined;
      }
      if (!table || !/^\s*\d+(?:\s+(?:[\d*-]|nan|inf)|\s*$)/i.test(text)) return;
      const row = numbersOf(text.replace(/\s(Pass|Fail)\s*$/, ''));
      if (/\sFail\s*$/.test(text)) table.invalidBytes ??= Number.parseInt(text, 10);
      const columns = Math.max(table.latency?.column ?? 0, table.rate?.column ?? 0) + 1;
      if (row && row.length >= columns && table.rows.length < 1000) table.rows.push(row);
      else evidence.unreadable('a message size and its result', text);
    },
    end,
  };
}

const OSU_BANNER = /^\s*# OSU \S+ (.{1,80}) Test/i;
const { osuLatency, osuRate, osuBandwidth, imbLatency, imbRate, imbBandwidth } = TOOL_METRICS;
const OSU_RATE = { column: 1, metric: osuRate, peak: osuBandwidth };
const OSU_TESTS = new Map<string, Pick<Table, 'probe' | 'latency' | 'rate'> & { labels?: Labels }>([
  ['latency', { probe: 'osu-latency', latency: { column: 1, metric: osuLatency } }],
  ['bandwidth', { probe: 'osu-bw', rate: OSU_RATE }],
  ['bi-directional bandwidth', { probe: 'osu-bibw', rate: OSU_RATE, labels: { direction: 'both' } }],
]);

export const osu: Format = {
  title: 'OSU latency and bandwidth',
  opening: OSU_BANNER,
  open: (evidence) =>
    readTables(evidence, (text, table) => {
      const [, from = 'H', to = 'H'] = /^\s*# Send Buffer on .*\((\w+)\) and .*\((\w+)\)/.exec(text) ?? [];
      if (table && from + to !== 'HH') table.labels.buffers = `${from}-${to}`;
      const [, name] = OSU_BANNER.exec(text) ?? [];
      if (!name) return undefined;
      const test = OSU_TESTS.get(name.toLowerCase());
      if (!test) evidence.note(`the OSU ${name} test is not one that is read`, evidence.lineNumber);
      return test ? { ...test, origin: evidence.here(), labels: { ...test.labels }, rows: [] } : null;
    }),
};

export const intelPingPong: Format = {
  title: 'Intel MPI Benchmarks PingPong',
  opening: /^\s*# Benchmarking PingPong\s*$/i,
  open: (evidence) =>
    readTables(evidence, (text) => {
      const [, name] = /^\s*# Benchmarking (\S{1,80})/i.exec(text) ?? [];
      if (!name) return undefined;
      if (name.toLowerCase() !== 'pingpong') {
        evidence.note(`the ${name} benchmark is not one that is read`, evidence.lineNumber);
        return null;
      }
      return {
        origin: evidence.here(),
        probe: 'imb-pingpong',
        labels: {},
        latency: { column: 2, metric: imbLatency },
        rate: { column: 3, metric: imbRate, peak: imbBandwidth },
        rows: [],
      };
    }),
};
