import type { CudaDevice } from '@gpuvitals/native';
import { type GpuReading, normalizePci } from '@gpuvitals/protocol';

function findEntry(entry: string, gpus: readonly GpuReading[]): GpuReading | undefined {
  if (/^\d+$/.test(entry)) return gpus[Number(entry)];
  const matches = gpus.filter(({ uuid }) => entry.startsWith('GPU-') && uuid?.startsWith(entry));
  return matches.length === 1 ? matches[0] : undefined;
}

/**
 * The GPUs that CUDA would offer under `env`, in its order, worked out from NVML's list: a frozen MPS
 * daemon hangs every CUDA call. Undefined where only CUDA can tell: MIG, indices into GPUs that it
 * ranks by speed or cannot reach, or a list that names something else.
 */
export function predictVisibleGpus(
  gpus: readonly GpuReading[],
  { CUDA_VISIBLE_DEVICES: list, CUDA_DEVICE_ORDER: order }: NodeJS.ProcessEnv,
): GpuReading[] | undefined {
  if (list?.trim() === '') return [];
  const entries = list?.split(',').map((entry) => entry.trim());
  const isAlike = new Set(gpus.flatMap(({ model }) => model ?? [])).size <= 1;
  const isPciOrder = isAlike || order === 'PCI_BUS_ID';
  const hasIndex = entries?.some((entry) => /^\d+$/.test(entry));
  if (gpus.some(({ mig }) => mig?.enabled)) return undefined;
  if (!entries) return isPciOrder ? [...gpus] : undefined;
  if (hasIndex && (!isPciOrder || gpus.some(({ failure }) => failure))) return undefined;
  const named = entries.flatMap((entry) => findEntry(entry, gpus) ?? []);
  return new Set(named).size === entries.length ? named : undefined;
}

/** CUDA's own list, with what NVML knows of each. A MIG instance keeps its UUID and takes its GPU's index. */
export function matchCudaDevices(devices: readonly CudaDevice[], gpus: readonly GpuReading[]): GpuReading[] {
  return devices.map(({ uuid, model, pci }) => {
    const slot = normalizePci(pci);
    const board = gpus.find((gpu) => gpu.uuid === uuid) ?? gpus.find((gpu) => gpu.pci === slot);
    return { index: null, ...board, uuid, model, pci: slot };
  });
}
