import { findMetric, findProbe, gpuName } from '@gpuvitals/probes';
import {
  EXIT_UNKNOWN,
  exitCodeOf,
  labelsKey,
  type Report,
  type ReportMeasurement,
} from '@gpuvitals/protocol';

type ReportRun = Report['runs'][number];

const formatNumber = (value: number): string => String(Number(value.toPrecision(4)));

function measurementCells(measurement: ReportMeasurement): string[] {
  const { gpu, uuid, metric, value, unit, labels, verdict, expected } = measurement;
  const isPlain = unit === 'ratio' || unit === 'count';
  return [
    gpu === null && !uuid ? 'Node' : gpuName({ index: gpu, uuid }),
    `${findMetric(metric)?.title ?? metric} ${labelsKey(labels)}`.trim(),
    isPlain ? formatNumber(value) : `${formatNumber(value)} ${unit}`,
    expected === undefined ? '' : `${verdict} (expected ${formatNumber(expected)})`,
  ];
}

function alignColumns(rows: readonly string[][]): string[] {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widthOf(column)))
      .join('  ')
      .trimEnd(),
  );
}

function runLines(run: ReportRun, { measurements }: Report): string[] {
  const shown = measurements.filter(
    (each) => each.run === run.id && findMetric(each.metric)?.role !== 'detail',
  );
  const notes = run.result === undefined ? [] : (findProbe(run.probe)?.notes?.(run.result) ?? []);
  const details = [
    ...(run.reason ? [run.reason] : []),
    ...alignColumns(shown.map(measurementCells)),
    ...notes,
  ];
  return [
    `${run.probe}: ${run.outcome === 'done' ? run.verdict : run.outcome} (${(run.durationMs / 1000).toFixed(2)} s)`,
    ...details.map((line) => `  ${line}`),
  ];
}

function findingLines({
  verdict,
  code,
  message,
  action,
  evidence = [],
}: Report['findings'][number]): string[] {
  const details = [...evidence.slice(0, 5), `Next: ${action}`];
  return [`${verdict.toUpperCase()} ${code}: ${message}`, ...details.map((line) => `  ${line}`)];
}

function headline(report: Report): string {
  const { runs, findings, verdict } = report;
  const node = runs[0]?.node;
  const missed = runs.filter(({ outcome, notApplicable }) => outcome !== 'done' && !notApplicable);
  const remarks = [
    findings.length > 0 && (findings.length === 1 ? '1 finding' : `${findings.length} findings`),
    missed.length > 0 && `${missed.length} of ${runs.length} probes did not run to the end`,
    missed.length === 0 && verdict === 'unrated' && 'no reference to compare with',
    runs.some(({ setup }) => setup.planted) && 'errors were planted on purpose',
  ].filter(Boolean);
  const word = exitCodeOf(report) === EXIT_UNKNOWN ? 'UNKNOWN' : verdict.toUpperCase();
  return `${node}: ${word}${remarks.length > 0 ? ` (${remarks.join('; ')})` : ''}`;
}

/** The verdict comes first, since monitoring shows only a plug-in's first line. */
export function renderText(report: Report): string {
  const gpus = new Map(report.runs.flatMap((run) => run.gpus.map((gpu) => [gpu.uuid, gpu] as const)));
  const blocks = [
    [headline(report)],
    [...report.findings.flatMap(findingLines), ...report.errors],
    alignColumns([...gpus.values()].map((gpu) => [gpuName(gpu), gpu.model ?? '', gpu.uuid ?? ''])),
    report.runs.flatMap((run) => runLines(run, report)),
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
