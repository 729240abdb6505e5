import { z } from 'zod';
import { CLOCK_REASONS, type GpuReading } from './reading.ts';

export interface TelemetryMetric {
  title: string;
  unit: string;
  /** A gauge is charted as it reads; a counter by how much it rose. */
  kind: 'gauge' | 'counter';
  read(gpu: GpuReading): number | undefined;
}

type Reader = TelemetryMetric['read'];

function gauge(title: string, unit: string, read: Reader): TelemetryMetric {
  return { title, unit, kind: 'gauge', read };
}

function counter(title: string, read: Reader): TelemetryMetric {
  return { title, unit: 'count', kind: 'counter', read };
}

/** 1 while any of these reasons holds the clocks down, so that a mean is the share of the time. */
function heldDownBy(reasons: number): Reader {
  return ({ clockReasons }) =>
    clockReasons === undefined ? undefined : Number((clockReasons & reasons) > 0);
}

function nvlinkErrors({ nvlink }: GpuReading): number | undefined {
  const { replayErrors, recoveryErrors, crcErrors } = nvlink ?? {};
  if ((replayErrors ?? recoveryErrors ?? crcErrors) === undefined) return undefined;
  return (replayErrors ?? 0) + (recoveryErrors ?? 0) + (crcErrors ?? 0);
}

function remappedRows({ remappedRows: rows }: GpuReading): number | undefined {
  if ((rows?.correctable ?? rows?.uncorrectable) === undefined) return undefined;
  return (rows?.correctable ?? 0) + (rows?.uncorrectable ?? 0);
}

const { softwareThermal, hardwareThermal, hardwareSlowdown, powerBrake, softwarePowerCap } = CLOCK_REASONS;
const SLOWDOWNS = softwareThermal | hardwareThermal | hardwareSlowdown | powerBrake;

/** What the server keeps of each reading over time. The names are also columns of the telemetry file. */
export const TELEMETRY_METRICS = {
  temperature: gauge('Temperature', '°C', (gpu) => gpu.tempCelsius),
  memoryTemperature: gauge('Memory temperature', '°C', (gpu) => gpu.memoryTempCelsius),
  power: gauge('Power', 'W', (gpu) => gpu.powerWatts),
  smClock: gauge('SM clock', 'MHz', (gpu) => gpu.smClockMHz),
  utilization: gauge('Utilisation', '%', (gpu) => gpu.utilizationPercent),
  memoryUsed: gauge('Memory in use', 'MiB', (gpu) => gpu.memoryUsedMiB),
  slowed: gauge('Slowed by heat or hardware', 'ratio', heldDownBy(SLOWDOWNS)),
  powerCapped: gauge('Held at the power limit', 'ratio', heldDownBy(softwarePowerCap)),
  pcieWidth: gauge('PCIe link width', 'lanes', (gpu) => gpu.pcie?.width),
  remappedRows: gauge('Remapped rows', 'count', remappedRows),
  eccCorrectable: counter('Correctable ECC errors', (gpu) => gpu.ecc?.volatileCorrectable),
  eccUncorrectable: counter('Uncorrectable ECC errors', (gpu) => gpu.ecc?.volatileUncorrectable),
  pcieReplays: counter('PCIe replays', (gpu) => gpu.pcie?.replays),
  nvlinkErrors: counter('NVLink errors', nvlinkErrors),
} as const;

export type TelemetryMetricName = keyof typeof TELEMETRY_METRICS;
export const TELEMETRY_METRIC_NAMES = Object.keys(TELEMETRY_METRICS) as TelemetryMetricName[];

export const telemetryPointSchema = z.object({
  /** The start of its step, in milliseconds since 1970. */
  time: z.number(),
  /** A gauge's mean, or a counter's rise. Null marks a gap. */
  value: z.number().nullable(),
  min: z.number().optional(),
  max: z.number().optional(),
});
export type TelemetryPoint = z.infer<typeof telemetryPointSchema>;

/** One GPU while it sat in one place. */
export const telemetrySeriesSchema = z.object({
  node: z.string(),
  gpu: z.int().nullable(),
  uuid: z.string().optional(),
  points: z.array(telemetryPointSchema),
});
export type TelemetrySeries = z.infer<typeof telemetrySeriesSchema>;

export const telemetryChartSchema = z.object({
  metric: z.enum(TELEMETRY_METRIC_NAMES),
  unit: z.string(),
  stepS: z.number(),
  series: z.array(telemetrySeriesSchema),
});
export type TelemetryChart = z.infer<typeof telemetryChartSchema>;
