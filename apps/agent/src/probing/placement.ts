import { readFileSync } from 'node:fs';
import type { Seat } from '@gpuvitals/native';
import type { AffinityResult } from '@gpuvitals/probes';
import type { TargetGpu } from './runner.ts';

type Binding = AffinityResult['gpus'][number]['binding'];

/** Where a GPU sits, and so where the work for it goes. */
export interface Placement {
  gpu: TargetGpu;
  numaNode: number | null;
  /** Empty where the machine does not say. */
  localCpus: number[];
  binding: Binding;
  seat: Seat;
}

/** Linux's form: `0-15,64-79`. */
export function parseCpuList(list: string): number[] {
  return [...list.matchAll(/(\d+)(?:-(\d+))?/g)].flatMap(([, first, last = first]) =>
    Array.from({ length: Number(last) - Number(first) + 1 }, (_, step) => Number(first) + step),
  );
}

export function formatCpuList(cpus: readonly number[]): string {
  const present = new Set(cpus);
  const lasts = cpus.filter((cpu) => !present.has(cpu + 1));
  return cpus
    .filter((cpu) => !present.has(cpu - 1))
    .map((first, range) => (first === lasts[range] ? first : `${first}-${lasts[range]}`))
    .join(',');
}

function readSystemFile(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    // Containers and virtual machines hide these.
    return '';
  }
}

export function readAllowedCpus(root = ''): number[] {
  const status = readSystemFile(`${root}/proc/self/status`);
  return parseCpuList(/^Cpus_allowed_list:(.*)$/m.exec(status)?.[1] ?? '');
}

function bindingOf(local: number, usable: number, allowed: number): Binding {
  if (local === 0 || allowed === 0) return 'unknown';
  if (usable === 0) return 'remote';
  return usable === allowed ? 'local' : 'mixed';
}

/** Work goes on the GPU's own CPUs where the job has some of them, and its memory on the GPU's NUMA domain. */
export function placeGpu(gpu: TargetGpu, root = ''): Placement {
  const folder = `${root}/sys/bus/pci/devices/${gpu.pci}.0`;
  const domain = Number.parseInt(readSystemFile(`${folder}/numa_node`), 10);
  const numaNode = domain >= 0 ? domain : null;
  const localCpus = parseCpuList(readSystemFile(`${folder}/local_cpulist`));
  const allowed = readAllowedCpus(root);
  const cpus = allowed.filter((cpu) => localCpus.includes(cpu));
  const binding = bindingOf(localCpus.length, cpus.length, allowed.length);
  return { gpu, numaNode, localCpus, binding, seat: { uuid: gpu.uuid, cpus, numaNode: numaNode ?? -1 } };
}

/**
 * GPUs with the same lane take turns at work that loads the host. Those in one NUMA domain share its
 * memory and may share a PCIe link; one without CPUs of its own would compete with all the others.
 */
export function laneOf({ numaNode }: Placement, all: readonly Placement[]): number | null {
  return all.every(({ seat }) => seat.cpus.length > 0) ? numaNode : null;
}

/** What to put before a command to run it on this GPU and beside it. */
export function bindingCommand({ gpu, numaNode, localCpus }: Placement): string {
  const device = `CUDA_VISIBLE_DEVICES=${gpu.uuid}`;
  if (numaNode !== null) return `${device} numactl --cpunodebind=${numaNode} --membind=${numaNode}`;
  return localCpus.length > 0 ? `${device} taskset -c ${formatCpuList(localCpus)}` : device;
}
