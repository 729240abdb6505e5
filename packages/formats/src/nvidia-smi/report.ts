import type { Evidence, Origin } from '../read/evidence.ts';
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

/** GPUs are listed in the order of their indexes, which tells the index unless some were left out with -i. */
export function addReport(evidence: Evidence, report: SmiReport, isCut = false): void {
  const { origin, header, gpus } = report;
  const attached = attachedGpus(report);
  const isSelection = !isCut && gpus.length < attached;
  if (isSelection) evidence.note(`it lists ${gpus.length} of ${attached} GPUs`, origin.line);
  const timeMs = parseTime(header.get('timestamp') ?? '', { zone: 'local' }) ?? origin.timeMs;
  evidence.timeMs = timeMs;
  evidence.addReading(
    { ...origin, timeMs },
    {
      driver: header.get('driver version'),
      cuda: header.get('cuda version'),
      partial: isCut || isSelection || undefined,
      gpus: gpus.map(({ address, fields }, index) => ({
        index: isSelection ? null : index,
        ...readGpuFields(address, fields),
      })),
    },
  );
}
