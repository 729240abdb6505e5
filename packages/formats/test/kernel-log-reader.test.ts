import { faultEventSchema } from '@gpuvitals/protocol';
import { describe, expect, it } from 'vitest';
import { createKernelLogReader } from '../src/index.ts';

process.env.TZ = 'UTC';
const bootTimeMs = Date.parse('2025-03-01T00:00:00Z');
const nowMs = Date.parse('2025-03-09T00:00:00Z');
const XID = 'NVRM: Xid (PCI:0000:41:00): 31, pid=4242, name=a.out, Ch 00000008';

function read(...lines) {
  const reader = createKernelLogReader({ node: 'gpu01', bootId: 'b1', bootTimeMs });
  return lines.flatMap((line) => reader(line, nowMs) ?? []).map((event) => faultEventSchema.parse(event));
}

describe('the kernel log reader', () => {
  it.each([
    ['plain dmesg', '[  120.500000] ', '2025-03-01T00:02:00.500Z'],
    ['dmesg -r', '<4>[  120.500000] ', '2025-03-01T00:02:00.500Z'],
    ['dmesg -d', '[  120.500000 <    0.000120>] ', '2025-03-01T00:02:00.500Z'],
    ['dmesg -T', '[Sun Mar  2 16:24:18 2025] ', '2025-03-02T16:24:18.000Z'],
    ['dmesg -x in ISO time', 'kern  :warn  : 2025-03-02T04:41:44,283302+01:00 ', '2025-03-02T03:41:44.283Z'],
    ['dmesg -t', '', '2025-03-09T00:00:00.000Z'],
    ['/dev/kmsg', '4,3964,206764307,-;', '2025-03-01T00:03:26.764Z'],
    ['syslog', 'Mar  2 16:24:18 gpu01 kernel: [  120.5] ', '2025-03-02T16:24:18.000Z'],
    ['syslog of last year', 'Dec 31 16:24:18 gpu01 kernel: ', '2024-12-31T16:24:18.000Z'],
    ['journal short-iso', '2025-03-02T15:20:12+0800 gpu01 kernel: ', '2025-03-02T07:20:12.000Z'],
    ['journal short-full', 'Sun 2025-03-02 15:20:12 MST gpu01 kernel: ', '2025-03-02T22:20:12.000Z'],
    ['journal short-unix', '1740900000.250000 gpu01 kernel: ', '2025-03-02T07:20:00.250Z'],
  ])('reads %s', (_name, framing, time) => {
    expect(read(framing + XID)).toMatchObject([
      { kind: 'xid', code: 31, pci: '0000:41:00', pid: 4242, process: 'a.out', gpu: null, time },
    ]);
  });

  it.each([
    'NVRM: Xid (0000:41:00): 13, Graphics Exception',
    "NVRM: Xid (PCI:0000:41:00): 13, pid='<unknown>', name=<unknown>, Graphics Exception",
    'NVRM: Xid (PCI:0000:41:00 GPU-I:05 GPU-CI:01): 13, Graphics Exception',
  ])('needs no prefix, pid or name: %s', (line) => {
    expect(read(line)).toMatchObject([{ code: 13, pci: '0000:41:00', pid: undefined, process: undefined }]);
  });

  it('gives an address the UUID that the log announced', () => {
    const uuid = 'GPU-11111111-2222-3333-4444-555555555555';
    const events = read(`NVRM: GPU at PCI:0000:41:00: ${uuid}`, XID, XID.replace(':41:', ':42:'));
    expect(events.map((event) => event.uuid)).toEqual([uuid, undefined]);
  });

  const withXid = '[ 9.1] NVRM: Xid (PCI:0000:c1:00): 79, GPU has fallen off the bus.';
  const bare = '[ 9.2] NVRM: GPU 0000:c1:00.0: GPU has fallen off the bus.';
  const long = [
    '[ 9.3] NVRM: The NVIDIA GPU 0000:c1:00.0',
    'NVRM: (PCI ID: 10de:20b0) installed in this system has',
    'NVRM: fallen off the bus and is not responding to commands.',
  ];
  it.each([[[withXid]], [[bare]], [[withXid, bare]], [[bare, withXid]], [long], [[long.join('\\x0a')]]])(
    'counts one fall off the bus in %j',
    (lines) => {
      expect(read(...lines)).toMatchObject([{ kind: 'xid', code: 79, pci: '0000:c1:00' }]);
    },
  );

  it('counts an SXid once, and not as an Xid', () => {
    const start = 'nvidia-nvswitch3: SXid (PCI:0000:86:00.0): 12028,';
    const lines = ['Non-fatal, Link 32 egress error', 'Severity 0 Engine instance 32', 'Data {0x1, 0x2}'];
    expect(read(...lines.map((line) => `${start} ${line}`))).toMatchObject([{ kind: 'sxid', code: 12028 }]);
  });

  it('gives the same id whenever a line is read, and another on another boot', () => {
    const idOf = (bootId, driftMs) =>
      createKernelLogReader({ node: 'gpu01', bootId, bootTimeMs: bootTimeMs + driftMs })(
        `4,1,5,-;${XID}`,
        nowMs,
      ).id;
    expect(idOf('b1', 0)).toBe(idOf('b1', 700));
    expect(idOf('b1', 0)).not.toBe(idOf('b2', 0));
  });
});
