import { type GpuReading, normalizePci, type Reading } from '@gpuvitals/protocol';

/** Values under the dotted names of a GPU reading, and NVML's status for each that it did not give. */
export interface NvmlValues {
  values: Record<string, unknown>;
  errors: Record<string, number>;
}

const STATUS_WORDS: Record<number, string> = {
  2: 'not supported',
  3: 'not supported',
  4: 'no permission',
  8: 'power cables not attached',
  10: 'timed out',
  11: 'interrupt fault',
  13: 'not in this driver',
  15: 'GPU is lost',
  16: 'GPU requires a reset',
  17: 'blocked by the operating system',
  25: 'not in this driver',
};
const LOST = 15;
const RESET_REQUIRED = 16;
const NOT_OURS_TO_SEE = [4, 17];

function describeStatus(status: number): string {
  return STATUS_WORDS[status] ?? `NVML error ${status}`;
}

export function driverFailureOf(status: number): NonNullable<Reading['driverFailure']> {
  if (status === 12) return { kind: 'absent', detail: 'libnvidia-ml.so.1 is not installed' };
  if (status === 9) return { kind: 'not-loaded', detail: 'the NVIDIA kernel module is not loaded' };
  if (status === 18) return { kind: 'mismatch', detail: 'the kernel module and NVML differ in version' };
  return { kind: 'error', detail: `NVML did not start: ${describeStatus(status)}` };
}

/** A job's device cgroup hides the GPUs of other jobs. */
export function isHidden({ errors }: NvmlValues): boolean {
  return NOT_OURS_TO_SEE.includes(errors.handle ?? 0);
}

function failureOf({ errors }: NvmlValues): GpuReading['failure'] {
  const statuses = Object.values(errors);
  if (statuses.includes(RESET_REQUIRED)) return 'reset-required';
  // Asked for the handle of a GPU that has left the bus, the driver mostly says "unknown error".
  return statuses.includes(LOST) || errors.handle !== undefined ? 'lost' : undefined;
}

function nest(values: Record<string, unknown>): Partial<GpuReading> {
  const nested: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(values)) {
    const [group = name, member] = name.split('.');
    nested[group] = member ? { ...(nested[group] as object), [member]: value } : value;
  }
  return nested;
}

/** With no `state`, the GPU did not answer in time. */
export function toGpuReading(index: number, identity?: NvmlValues, state?: NvmlValues): GpuReading {
  const gpu: GpuReading = { index, ...nest({ ...identity?.values, ...state?.values }) };
  if (gpu.pci) gpu.pci = normalizePci(gpu.pci);
  // A board with no memory sensor can answer 0 in place of "not supported".
  if (gpu.memoryTempCelsius === 0) delete gpu.memoryTempCelsius;
  const failure = state ? failureOf(state) : 'no-answer';
  if (failure) gpu.failure = failure;
  const errors = Object.entries({ ...identity?.errors, ...state?.errors });
  if (errors.length > 0) {
    gpu.unavailable = Object.fromEntries(errors.map(([name, status]) => [name, describeStatus(status)]));
  }
  return gpu;
}
