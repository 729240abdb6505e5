import type { Evidence } from './evidence.ts';
import { parseTime } from './times.ts';

/** A line of `nvidia-smi -L`, with which `nvlink -s` and gpu-burn also start. */
export const LISTED_GPU = /^\s*GPU (\d{1,3}): (.{1,128}) \(UUID: (GPU-[\w-]{1,64})\)/i;

// What date(1) prints, alone or after a word that makes it the time of the run.
const DATE =
  /^(?:.{0,40}\b(?:date|timestamp|start\w*|summary)(?: at| on)?)?[\s:]*([a-z]{3} [a-z]{3} +\d\d? [\d:]{8}(?: [a-z]{2,4}){0,2} \d{4})\s*$/i;

/** Takes the date and the GPUs' names from the job output in which results stand. */
export function noticeSurroundings(line: string, evidence: Evidence): void {
  if (line.length > 200) return;
  const [, date] = DATE.exec(line) ?? [];
  if (date) evidence.timeMs = parseTime(date, { zone: 'local' });
  const [, index, model, uuid] = LISTED_GPU.exec(line) ?? [];
  if (index) evidence.listedGpus.set(Number(index), { index: Number(index), model, uuid });
}
