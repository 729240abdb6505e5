import { gpuProblem, TOOL_FINDINGS } from '@gpuvitals/probes';
import type { Measurement, Problem } from '@gpuvitals/protocol';
import { contentId } from '../read/content-id.ts';
import type { Evidence } from '../read/evidence.ts';
import { anyOf, type Format, type LineReader } from '../read/format.ts';
import { plainNumber } from '../read/numbers.ts';
import { parseTime } from '../read/times.ts';
import { convert, storedUnit } from '../read/units.ts';
import { WHOLE_NODE } from './measure.ts';

// ReFrame 4 writes a header and a row a job. ReFrame 3 writes a line a figure, which names its own fields.
const HEADER = /(?:^|\|) *job_completion_time *(?:\||$)/i;
const OLD_LINE = /^[^|]{10,40}\|reframe \d/i;

interface Figure {
  name: string;
  value?: string;
  unit: string;
  reference?: string;
  /** Fractions of the reference. */
  lower?: string;
  upper?: string;
}

interface Entry {
  time?: string;
  info?: string;
  job?: string;
  nodes?: string;
  figures: Figure[];
}

function readRow(names: readonly string[], cells: readonly string[]): Entry {
  const cell = (name: string): string | undefined => cells[names.indexOf(name)];
  const figures = names.flatMap((column): Figure[] => {
    const [, name] = /^(.+)_value$/.exec(column) ?? [];
    if (!name) return [];
    const bounds = {
      reference: cell(`${name}_ref`),
      lower: cell(`${name}_lower_thres`),
      upper: cell(`${name}_upper_thres`),
    };
    return [{ name, value: cell(column), unit: cell(`${name}_unit`) ?? '', ...bounds }];
  });
  const info = cell('info') ?? cell('display_name') ?? cell('name');
  return {
    time: cell('job_completion_time'),
    info,
    job: cell('jobid'),
    nodes: cell('job_nodelist'),
    figures,
  };
}

function readOldLine([time, , info, ...cells]: readonly string[]): Entry {
  const at = cells.findIndex((cell) => cell.startsWith('ref='));
  const [, reference, lower, upper] = /^ref=(\S+) \(l=(\S+), u=(\S+)\)/.exec(cells[at] ?? '') ?? [];
  // Sites put the unit before the reference or after it.
  const [figure = '', unit = ''] = cells[at - 1]?.includes('=')
    ? [cells[at - 1], cells[at + 1]]
    : [cells[at - 2], cells[at - 1]];
  const [name = '', value] = figure.split('=');
  const job = cells.find((cell) => cell.startsWith('jobid='))?.slice('jobid='.length);
  return { time, info, job, figures: [{ name, value, unit, reference, lower, upper }] };
}

/** ReFrame's own verdict, which its log leaves to the reader. A reference of 0 stands for none. */
function outOfBounds(figure: Figure, value: number, test: string): Problem[] {
  const reference = plainNumber(figure.reference);
  if (!reference) return [];
  const bound = (fraction: number): number =>
    Number((reference + Math.abs(reference) * fraction).toPrecision(12));
  const lowest = bound(plainNumber(figure.lower) ?? -Infinity);
  const highest = bound(plainNumber(figure.upper) ?? Infinity);
  if (value >= lowest && value <= highest) return [];
  const side = value < lowest ? `below the bound of ${lowest}` : `above the bound of ${highest}`;
  const message = `${test}: ${figure.name} is ${value} ${figure.unit}, ${side}.`;
  return [
    gpuProblem(WHOLE_NODE, TOOL_FINDINGS.reframeOutOfBounds, {
      verdict: 'fail',
      subject: figure.name,
      message,
    }),
  ];
}

function add({ time = '', info, job, nodes = '', figures }: Entry, text: string, evidence: Evidence): void {
  const timeMs = parseTime(time, { zone: 'local' });
  if (timeMs === undefined || !info || figures.length === 0) {
    evidence.unreadable('a ReFrame result', text);
    return;
  }
  const test = info.replace(/ \/[0-9a-f]{8}\b/, '').slice(0, 256);
  const measurements: Measurement[] = [];
  const problems: Problem[] = [];
  for (const figure of figures) {
    const value = plainNumber(figure.value);
    if (value === undefined) {
      evidence.unreadable(`the value of ${figure.name}`, text);
      return;
    }
    const unit = storedUnit(figure.name, figure.unit);
    const metric = `reframe.${figure.name}`;
    measurements.push({
      gpu: null,
      metric,
      value: convert(value, figure.unit, unit),
      unit,
      labels: { test },
    });
    problems.push(...outOfBounds(figure, value, test));
  }
  // Each test is a variant of its own, so that only its own later pass closes its finding.
  const variant = `test-${contentId(test, ...figures.map(({ name }) => name)).slice(0, 8)}`;
  const node = /^(?!null|none)[\w.-]+/i.exec(nodes)?.[0];
  evidence.addRun(
    { ...evidence.here(node), timeMs },
    { probe: 'reframe', variant, job, measurements, problems },
  );
}

export const reframe: Format = {
  title: 'ReFrame performance log',
  opening: anyOf(HEADER, OLD_LINE),
  open(evidence): LineReader {
    let names: string[] | undefined;
    return {
      line(text): void {
        const cells = text.split('|').map((cell) => cell.trim());
        if (HEADER.test(text)) names = cells.map((name) => name.toLowerCase());
        else if (OLD_LINE.test(text) && text.includes('|ref=')) add(readOldLine(cells), text, evidence);
        else if (cells.filter(Boolean).length > 2) add(readRow(names ?? [], cells), text, evidence);
      },
      end(): void {},
    };
  },
};
