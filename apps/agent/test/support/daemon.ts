import { pino } from 'pino';
import { runRecord as anyRun } from '../../../../test/support/records.ts';

/** A logger whose `text()` gives all that it was told. */
export function createLog() {
  const lines = [];
  return Object.assign(pino({}, { write: (line) => lines.push(line) }), { text: () => lines.join('') });
}

export const runRecord = (id, fields = {}) =>
  anyRun('n1', { id, time: '2026-01-01T00:00:00.000Z', ...fields });

/** A GPU with the fields that a busy A100 gives. */
export const gpuReading = (index, fields = {}) => ({
  index,
  uuid: `GPU-0000000${index}-0000-0000-0000-000000000000`,
  pci: `0000:0${index}:00`,
  model: 'NVIDIA A100-SXM4-40GB',
  serial: '1320000000000',
  vbios: '92.00.19.00.10',
  tempCelsius: 61,
  memoryTempCelsius: 64,
  slowdownTempCelsius: 89,
  powerWatts: 312.125,
  powerLimitWatts: 400,
  defaultPowerLimitWatts: 400,
  smClockMHz: 1410,
  maxSmClockMHz: 1410,
  memoryClockMHz: 1215,
  utilizationPercent: 98,
  memoryUsedMiB: 31_000,
  memoryTotalMiB: 40_960,
  performanceState: 0,
  clockReasons: 0,
  ecc: {
    enabled: true,
    volatileCorrectable: 0,
    volatileUncorrectable: 0,
    lifetimeCorrectable: 0,
    lifetimeUncorrectable: 0,
  },
  remappedRows: { correctable: 0, uncorrectable: 0, pending: false, failed: false },
  pcie: { generation: 4, width: 16, maxGeneration: 4, maxWidth: 16, replays: 0, atFullPower: true },
  nvlink: { active: 12, replayErrors: 0, recoveryErrors: 0, crcErrors: 0 },
  computeMode: 'default',
  processes: [
    { pid: 4242, user: 'someone', job: '1234567.server', name: 'python', kind: 'compute', memoryMiB: 30_000 },
  ],
  ...fields,
});

export const readingRecord = (step, gpus = 1) => ({
  kind: 'reading',
  data: {
    node: 'n1',
    time: new Date(Date.UTC(2026, 0, 1) + step * 30_000).toISOString(),
    gpus: Array.from({ length: gpus }, (_, index) => gpuReading(index)),
  },
});
