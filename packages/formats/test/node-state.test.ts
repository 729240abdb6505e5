import { describe, expect, it } from 'vitest';
import { fixture, read } from './support.ts';

describe('a saved kernel log', () => {
  it('keeps hosts apart, and folds like lines into one event with a count', async () => {
    const { events } = await read(fixture('syslog.txt'));
    expect(events.map(({ node, code, uuid, count }) => [node, code, uuid?.slice(0, 8), count])).toEqual([
      ['gpu01', 79, 'GPU-0a0a', undefined],
      ['gpu02', 13, undefined, 2],
      ['gpu02', 13, undefined, undefined],
    ]);
  });

  it('dates seconds since boot back from the end of the log', async () => {
    const log = '[  100.000000] NVRM: Xid (PCI:0000:41:00): 48, DBE\n[  160.000000] eth0: link is up\n';
    const { events } = await read(log, { timeMs: Date.parse('2025-03-02T12:00:00Z') });
    expect(events).toMatchObject([{ time: '2025-03-02T11:59:00.000Z' }]);
  });
});

describe('nvidia-smi', () => {
  it('gives the same reading from XML and from text, with N/A absent', async () => {
    const { readings } = await read(fixture('nvidia-smi.xml'));
    expect(readings).toEqual((await read(fixture('nvidia-smi.txt'))).readings);
    expect(JSON.parse(JSON.stringify(readings[0].gpus[1]))).toEqual({
      ...{ index: 1, pci: '0000:41:00', uuid: 'GPU-00000001-0000-0000-0000-000000000000', serial: '1001' },
      ...{
        model: 'NVIDIA A100-SXM4-40GB',
        tempCelsius: 41,
        powerWatts: 55.25,
        performanceState: 0,
        clockReasons: 1,
      },
      ...{ ecc: { volatileUncorrectable: 0 }, remappedRows: { uncorrectable: 1, pending: true } },
    });
  });

  it.each(['nvidia-smi.xml', 'nvidia-smi.txt'])('calls a cut %s incomplete', async (name) => {
    expect((await read(fixture(name).slice(0, -200))).errors).toEqual([
      expect.stringContaining('incomplete output'),
    ]);
  });

  it('joins -q and nvlink -s into one reading', async () => {
    const { readings } = await read(fixture('nvidia-smi.txt') + fixture('nvlink.txt'));
    expect(readings).toMatchObject([
      { partial: undefined, gpus: [{}, { tempCelsius: 41, nvlink: { active: 1, inactiveLinks: [1] } }] },
    ]);
  });

  it.each([
    ['Failed to initialize NVML: Driver/library version mismatch', { driverFailure: { kind: 'mismatch' } }],
    [
      'Unable to determine the device handle for GPU0000:C1:00.0: Unknown Error',
      { gpus: [{ pci: '0000:c1:00', failure: 'lost' }] },
    ],
  ])('reads the complaint "%s"', async (text, reading) => {
    expect((await read(text)).readings).toMatchObject([reading]);
  });
});
