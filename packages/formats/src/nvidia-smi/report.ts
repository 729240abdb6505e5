import { type GpuReading, isoTime, normalizePci } from '@gpuvitals/protocol';
import type { Evidence, Origin } from '../read/evidence.ts';
import { showsFailure } from '../read/failure.ts';
import { parseTime } from '../read/times.ts';
import { type Fields, readGpuFields } from './gpu-fields.ts';

/** `nvidia-smi -q`, whether it was XML or text. */
export interface SmiReport {
  origin: Origin;
  header: Fields;
  gpus: { address: string; fields: Fields }[];
}

export function attachedGpus({ header }: SmiReport): number {
  return Number(header.get('attached gpus'));
}

/** Drivers from 610 on have new names for these, and add a remark to the old ones. */
function versionOf(header: Fields, ...names: string[]): string | undefined {
  return names.map((name) => /^\d[\d.]*/.exec(header.get(name) ?? '')?.[0]).find(Boolean);
}

/** The report's own time, which is also that of what follows it. */
export function noteTimestamp(evidence: Evidence, { header, origin }: SmiReport): void {
  origin.timeMs = parseTime(header.get('timestamp') ?? '', evidence) ?? origin.timeMs;
  evidence.timeMs = origin.timeMs;
}

export function isSick(gpu: GpuReading): boolean {
  return showsFailure([
    { kind: 'reading', data: { node: 'n', time: isoTime(0), partial: true, gpus: [gpu] } },
  ]);
}

const SIGNS_OF_HEALTH = [
  'failure',
  'readErrors',
  'tempCelsius',
  'clockReasons',
  'ecc',
  'remappedRows',
  'retiredPages',
  'recoveryAction',
  'pcie',
  'fabric',
] as const;

/** A reading of nothing but names and sizes would count as a healthy one. */
export function showsHealth(gpu: GpuReading): boolean {
  return SIGNS_OF_HEALTH.some((name) => gpu[name] !== undefined);
}

/** The GPUs that nvidia-smi could not reach, and so left out of its list. */
export function lostAddresses({ gpus }: SmiReport, evidence: Evidence): string[] {
  return [...evidence.lostGpus].filter((lost) => !gpus.some(({ address }) => normalizePci(address) === lost));
}

/** GPUs are listed in the order of their indexes, which tells the index unless some were left out with -i. */
export function addReport(evidence: Evidence, report: SmiReport, isCut = false): void {
  const { origin, header } = report;
  const attached = attachedGpus(report);
  const lost = report.gpus.length < attached ? lostAddresses(report, evidence) : [];
  const isSelection = !isCut && report.gpus.length + lost.length < attached;
  if (isSelection) evidence.note(`it lists ${report.gpus.length} of ${attached} GPUs`, origin.line);
  const listed: Omit<GpuReading, 'index'>[] = report.gpus.map(({ address, fields }) =>
    readGpuFields(address, fields),
  );
  if (lost.length > 0) {
    listed.push(...lost.map((pci) => ({ pci, failure: 'lost' as const })));
    listed.sort((a, b) => (a.pci ?? '').localeCompare(b.pci ?? ''));
  }
  const gpus = listed.map((gpu, index) => ({
    index: isSelection || Number.isNaN(attached) ? null : index,
    ...gpu,
  }));
  if (gpus.length > 0 && !gpus.some(showsHealth)) {
    evidence.note("this report of nvidia-smi has no section on the GPUs' health", origin.line);
    return;
  }
  evidence.addReading(origin, {
    driver: versionOf(header, 'kmd version', 'driver version'),
    cuda: versionOf(header, 'cuda umd version', 'cuda version'),
    ...(attached === 0 && { driverFailure: { kind: 'error', detail: 'nvidia-smi finds no GPU' } }),
    partial: isCut || isSelection || Number.isNaN(attached) || undefined,
    gpus,
  });
}

/** Of a report that is cut short, the whole GPUs count, and the last one if what there is of it shows a fault. */
export function addCutReport(evidence: Evidence, report: SmiReport, wholeGpus: number): void {
  const last = report.gpus[wholeGpus];
  const isKept = last && isSick({ index: null, ...readGpuFields(last.address, last.fields) });
  const gpus = report.gpus.slice(0, wholeGpus + (isKept ? 1 : 0));
  if (gpus.length > 0) addReport(evidence, { ...report, gpus }, true);
}
