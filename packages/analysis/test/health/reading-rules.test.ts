import type { GpuReading, Reading } from '@gpuvitals/protocol';
import { describe, expect, it } from 'vitest';
import { HEALTH_FINDINGS } from '../../src/index.ts';
import { gpu, PROFILE, watchNode } from './support.ts';

type Step = Partial<GpuReading>;
const thrice = (step: Step) => [step, step, step];
const pages = (singleBit: number, doubleBit: number, pending = false) => ({
  retiredPages: { singleBit, doubleBit, pending },
});

// Each row follows one healthy reading. `quiet` stands just on the other side of the rule.
const RULES: [finding: string, fires: Step[], quiet: Step[]][] = [
  ['gpu.lost fail', [{ failure: 'lost' }], [{ unavailable: { tempCelsius: 'not supported' } }]],
  ['gpu.reset-required fail', [{ failure: 'reset-required' }], [{}]],
  ['gpu.no-answer fail', [{ failure: 'no-answer' }], [{ failure: 'no-answer' }, {}]],
  ['gpu.recovery-action fail', [{ recoveryAction: 1 }], [{ recoveryAction: undefined }]],
  ['gpu.recovery-action fail', [{ recoveryAction: 2 }], [{ recoveryAction: 0 }]],
  ['gpu.recovery-action fail', [{ recoveryAction: 4 }], [{}]],
  ['gpu.recovery-action warn', [{ recoveryAction: 3 }], [{ recoveryAction: 3 }, {}]],
  ['gpu.recovery-action warn', [{ recoveryAction: 9 }], [{}]],
  [
    'inforom.corrupt warn',
    [{ inforomCorrupt: true }, { inforomCorrupt: undefined }],
    [{ inforomCorrupt: undefined }],
  ],
  [
    'ecc.uncorrectable fail',
    [{ ecc: { volatileUncorrectable: 1 } }],
    [{ ecc: { lifetimeUncorrectable: 9, volatileCorrectable: 50 } }],
  ],
  ['ecc.sram-threshold fail', [{ ecc: { sramThresholdExceeded: true } }], [{ ecc: {} }]],
  ['remap.failed fail', [{ remappedRows: { failed: true } }], [{ remappedRows: undefined }]],
  [
    'remap.pending fail',
    [{ remappedRows: { pending: true } }],
    [{ remappedRows: { uncorrectable: 4, pending: false } }],
  ],
  [
    'remap.uncorrectable fail',
    [{ remappedRows: { uncorrectable: 512 } }],
    [{ remappedRows: { uncorrectable: 511 } }],
  ],
  [
    'remap.correctable warn',
    [{ remappedRows: { correctable: 11 } }],
    [{ remappedRows: { correctable: 10 } }],
  ],
  ['pages.retired fail', [pages(60, 3)], [pages(60, 2)]],
  ['pages.retired fail', [pages(0, 14), pages(0, 16)], [pages(0, 15), pages(0, 16)]],
  ['pages.pending warn', [pages(1, 0, true)], [pages(1, 0)]],
  ['pcie.link fail', [{ pcie: { width: 8 } }], [{ pcie: { width: 8, atFullPower: false } }]],
  [
    'pcie.link fail',
    [{ pcie: { generation: 3 } }, { pcie: { atFullPower: false } }],
    [{ pcie: { generation: 3 } }, {}],
  ],
  [
    'pcie.replays warn',
    [{ pcie: { replays: 108 } }, { pcie: { replays: 117 } }],
    [{ pcie: { replays: 108 } }, { pcie: { replays: 116 } }],
  ],
  ['pcie.replays warn', [{ pcie: { replays: 0 } }, { pcie: { replays: 17 } }], [{ pcie: { replays: 50 } }]],
  ['nvlink.down fail', [{ nvlink: { active: 11 } }], [{ nvlink: { active: 0 }, mig: { enabled: true } }]],
  ['nvlink.errors fail', [{ nvlink: { replayErrors: 6 } }], [{ nvlink: { replayErrors: 2 } }]],
  ['nvlink.errors fail', [{ nvlink: { recoveryErrors: 1 } }], [{}]],
  ['nvlink.crc warn', [{ nvlink: { crcErrors: 3006 } }], [{}]],
  ['nvlink.crc fail', [{ nvlink: { crcErrors: 3007 } }], [{ nvlink: { crcErrors: 0 } }]],
  [
    'clocks.power-brake fail',
    thrice({ clockReasons: 0x89 }),
    [{ clockReasons: 0x88 }, { clockReasons: 0x88 }],
  ],
  [
    'clocks.hardware-thermal fail',
    thrice({ clockReasons: 0x48 }),
    [{ clockReasons: 0x48 }, {}, { clockReasons: 0x48 }],
  ],
  ['clocks.hardware-slowdown fail', thrice({ clockReasons: 0xc }), thrice({ clockReasons: 0x117 })],
  [
    'clocks.hardware-slowdown fail',
    Array(6)
      .fill([{}, { clockReasons: 8 }])
      .flat(),
    Array(5)
      .fill([{}, { clockReasons: 8 }])
      .flat(),
  ],
  ['clocks.software-thermal warn', [{ clockReasons: 0x24 }, {}], [{ clockReasons: 0x24 }, {}, {}, {}]],
];

function after(steps: Step[]) {
  const node = watchNode({ profile: PROFILE });
  return [{}, ...steps].map((step) => node.read(step)).at(-1);
}

describe('rules on a GPU', () => {
  it.each(RULES)('raises %s (row %#)', (finding, fires) => {
    expect(after(fires)).toEqual([finding]);
    expect(HEALTH_FINDINGS.map(({ code }) => code)).toContain(finding.split(' ')[0]);
  });

  it.each(RULES)('does not raise %s (row %#)', (_finding, _fires, quiet) => {
    expect(after(quiet)).toEqual([]);
  });

  it('sees no spike in counters across a reboot, or over a long gap', () => {
    const node = watchNode();
    node.read();
    node.reboot();
    expect(node.read({ pcie: { replays: 900 }, nvlink: { replayErrors: 90 } })).toEqual([]);
    node.wait(3600);
    expect(node.read({ pcie: { replays: 1200 }, nvlink: { replayErrors: 90 } })).toEqual([]);
  });

  it('closes a counter warning after a quiet hour', () => {
    const node = watchNode();
    node.read();
    node.read({ pcie: { replays: 900 } });
    node.wait(3000);
    expect(node.read({ pcie: { replays: 900 } })).toEqual(['pcie.replays warn']);
    node.wait(600);
    expect(node.read({ pcie: { replays: 900 } })).toEqual([]);
  });

  it('forgets pages that were retired over a week ago', () => {
    const node = watchNode();
    node.read(pages(0, 15));
    node.read(pages(0, 16));
    node.wait(8 * 86_400);
    expect(node.read(pages(0, 17))).toEqual([]);
  });

  it('with no profile, goes by what the GPU had or its siblings have', () => {
    const node = watchNode();
    expect(node.read({ pcie: { width: 8 }, nvlink: { active: 8 } })).toEqual([
      'pcie.link warn',
      'nvlink.down warn',
    ]);
    expect(node.read()).toEqual([]);
    expect(node.read({ nvlink: { active: 8 } })).toEqual(['nvlink.down fail']);
    expect(watchNode().read({}, { gpus: [gpu(0, { pcie: { width: 8 }, nvlink: { active: 0 } })] })).toEqual(
      [],
    );
  });

  it('warns of a slowdown in a saved report, which cannot show that it lasts', () => {
    const node = watchNode();
    const gpus = [0, 1].map((index) => gpu(index, { clockReasons: 0x88 }));
    node.read({}, { bootId: undefined, gpus });
    expect(node.problems()[1]).toMatchObject({
      gpu: 1,
      verdict: 'warn',
      message: expect.stringContaining('all 2 GPUs'),
    });
  });

  it('takes no old reading for the present', () => {
    const node = watchNode();
    node.read({ inforomCorrupt: true });
    expect(node.read({}, { time: '2020-01-01T00:00:00Z' })).toEqual(['inforom.corrupt warn']);
  });
});

describe('rules on the node', () => {
  const three = { gpus: [gpu(0), gpu(1), gpu(3, { index: 2 })] };
  const broken = (kind: NonNullable<Reading['driverFailure']>['kind']) => ({
    gpus: [],
    driverFailure: { kind, detail: 'why' },
  });

  it('names the GPU that the node had and lacks, across a reboot', () => {
    const node = watchNode();
    node.read();
    node.reboot();
    node.read({}, three);
    node.read({}, three);
    const message = 'Found 3 GPUs, expected 4. Missing: GPU 2 (GPU-2, slot 0000:02:00, serial S2).';
    expect(node.problems()).toMatchObject([{ code: 'gpu.missing', gpu: 2, uuid: 'GPU-2', message }]);
    expect(node.passRecheck()).toEqual(['gpu.missing fail']);
    node.read();
    expect(node.passRecheck()).toEqual([]);
  });

  it('expects no more than it had, when a spare takes another slot while a GPU is out', () => {
    const node = watchNode();
    node.read();
    node.read({}, { gpus: [gpu(0), gpu(1), gpu(7)] });
    node.read({}, { gpus: [gpu(0), gpu(1), gpu(7), gpu(8)] });
    expect(node.passRecheck()).toEqual([]);
  });

  it('takes the count from the profile first', () => {
    expect(watchNode({ profile: PROFILE }).read({}, three)).toEqual(['gpu.missing fail']);
    const node = watchNode({ profile: { ...PROFILE, gpus: 3 } });
    expect([node.read(), node.read({}, three)]).toEqual([[], []]);
  });

  it('misses nothing in a partial reading, a swap or a renumbering of slots', () => {
    const node = watchNode();
    node.read();
    expect(node.read({}, { ...three, partial: true })).toEqual([]);
    expect(node.read({ uuid: 'GPU-new', pcie: { replays: 9000 } })).toEqual([]);
    expect(node.read({ uuid: 'GPU-new', pci: '0000:99:00' })).toEqual([]);
    expect(node.read({ uuid: 'GPU-new', pci: '0000:99:00' })).toEqual([]);
  });

  it.each(['not-loaded', 'mismatch', 'no-answer', 'error'] as const)(
    'fails a driver that is %s, until it works',
    (kind) => {
      const node = watchNode();
      expect([node.read({}, broken(kind)), node.read()]).toEqual([['driver.unavailable fail'], []]);
    },
  );

  it('misses the driver only where GPUs are expected', () => {
    expect(watchNode().read({}, broken('absent'))).toEqual([]);
    expect(watchNode({ profile: { ...PROFILE, gpus: 0 } }).read({}, broken('not-loaded'))).toEqual([]);
    expect(watchNode({ profile: PROFILE }).read({}, broken('absent'))).toEqual(['driver.unavailable fail']);
  });

  it('gives the driver and NVLinks five minutes after boot', () => {
    const node = watchNode({ profile: PROFILE });
    node.reboot();
    expect([node.read({}, broken('not-loaded')), node.read({ nvlink: { active: 0 } })]).toEqual([[], []]);
    node.wait(300);
    expect(node.read({ nvlink: { active: 0 } })).toEqual(['nvlink.down fail']);
  });
});
