import type { GpuReading, NodeRecord, Reading } from '@gpuvitals/protocol';

const MOST_GPUS = 128;

function isSameGpu(one: GpuReading, other: GpuReading): boolean {
  if (one.pci && other.pci) return one.pci === other.pci;
  return one.uuid !== undefined && one.uuid === other.uuid;
}

function merge(first: Reading, later: Reading): Reading {
  const gpus = [...first.gpus];
  for (const gpu of later.gpus) {
    const at = gpus.findIndex((each) => isSameGpu(each, gpu));
    const known = gpus[at];
    if (known) gpus[at] = { ...known, ...gpu, index: gpu.index ?? known.index, mig: known.mig ?? gpu.mig };
    else if (gpus.length < MOST_GPUS) gpus.push(gpu);
  }
  return { ...first, ...later, partial: first.partial && later.partial, gpus };
}

/** A node has one reading for one time, though `-q` and `nvlink -s` each tell a part of it. */
export function mergeReadings(records: readonly NodeRecord[]): NodeRecord[] {
  const readings = new Map<string, { kind: 'reading'; data: Reading }>();
  return records.filter((record) => {
    if (record.kind !== 'reading') return true;
    const key = `${record.data.node} ${record.data.time}`;
    const first = readings.get(key);
    if (first) first.data = merge(first.data, record.data);
    else readings.set(key, record);
    return !first;
  });
}
