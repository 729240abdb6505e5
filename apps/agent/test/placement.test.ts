import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../../test/support/scratch.ts';
import { bindingCommand, formatCpuList, laneOf, parseCpuList, placeGpu } from '../src/probing/placement.ts';
import { chooseTargets } from '../src/probing/targets.ts';
import { matchCudaDevices, predictVisibleGpus } from '../src/probing/visible-gpus.ts';

const GPUS = ['03', '41', '82', 'c1'].map((bus, index) => ({
  index,
  uuid: `GPU-${bus}00`,
  pci: `0000:${bus}:00`,
  model: 'A100',
  processes: [],
}));

/** One processor of four NUMA domains, whose order is the reverse of the GPUs'. */
function placeAll(allowedCpus: string, domainOf = (index: number) => 3 - index) {
  const root = scratchFolder();
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), `${text}\n`);
  };
  write('proc/self/status', `Name:\tnode\nCpus_allowed_list:\t${allowedCpus}`);
  for (const { index, pci } of GPUS) {
    const first = 16 * domainOf(index);
    write(`sys/bus/pci/devices/${pci}.0/numa_node`, String(domainOf(index)));
    write(`sys/bus/pci/devices/${pci}.0/local_cpulist`, `${first}-${first + 15},${first + 64}-${first + 79}`);
  }
  return GPUS.map((gpu) => placeGpu(gpu, root));
}

const lanesOf = (placements) => placements.map((placement) => laneOf(placement, placements));

describe('placement', () => {
  it('puts the work for each GPU on its own domain, all at once', () => {
    const placements = placeAll('0-127');
    expect(formatCpuList(placements[0].seat.cpus)).toBe('48-63,112-127');
    expect(lanesOf(placements)).toEqual([3, 2, 1, 0]);
    expect(bindingCommand(placements[0])).toBe(
      'CUDA_VISIBLE_DEVICES=GPU-0300 numactl --cpunodebind=3 --membind=3',
    );
  });

  it('lets GPUs of one domain take turns', () => {
    expect(lanesOf(placeAll('0-127', (index) => index >> 1))).toEqual([0, 0, 1, 1]);
  });

  it("stays within the job's CPUs, sees a wrong binding, and still asks for the GPU's memory", () => {
    const placements = placeAll('0-3');
    expect(placements.map(({ binding }) => binding)).toEqual(['remote', 'remote', 'remote', 'local']);
    expect(placements[0].seat).toMatchObject({ cpus: [], numaNode: 3 });
    expect(placements[3].seat.cpus).toEqual([0, 1, 2, 3]);
    expect(new Set(lanesOf(placements)).size).toBe(1);
  });

  it('claims nothing where the machine does not say', () => {
    expect(placeGpu(GPUS[0], scratchFolder())).toMatchObject({ binding: 'unknown', numaNode: null });
  });

  it('writes CPU lists that read back', () => {
    const cpus = fc.uniqueArray(fc.nat(40)).map((list) => list.sort((a, b) => a - b));
    fc.assert(
      fc.property(cpus, (list) => void expect(parseCpuList(formatCpuList(list))).toEqual(list)),
      { seed: 1 },
    );
  });
});

describe('CUDA_VISIBLE_DEVICES', () => {
  const mixed = GPUS.with(2, { ...GPUS[2], model: 'V100' });
  it.each([
    { when: 'unset', list: undefined, seen: [0, 1, 2, 3] },
    { when: 'empty', list: '', seen: [] },
    { when: 'reordered', list: '2, 0', seen: [2, 0] },
    { when: 'UUIDs and their starts', list: 'GPU-c100,GPU-41', seen: [3, 1] },
    { when: 'a UUID among unlike GPUs', list: 'GPU-8200', gpus: mixed, seen: [2] },
    { when: 'an index in PCI order', list: '2', order: 'PCI_BUS_ID', gpus: mixed, seen: [2] },
    { when: 'an index within a cgroup', list: '0', gpus: GPUS.slice(2), seen: [2] },
  ])('is read without CUDA when $when', ({ list, order, gpus = GPUS, seen }) => {
    const visible = predictVisibleGpus(gpus, { CUDA_VISIBLE_DEVICES: list, CUDA_DEVICE_ORDER: order });
    expect(visible.map(({ index }) => index)).toEqual(seen);
  });

  it.each([
    { when: 'an index among unlike GPUs', list: '0', gpus: mixed },
    { when: 'an index beside a lost GPU', list: '1', gpus: GPUS.with(0, { ...GPUS[0], failure: 'lost' }) },
    { when: 'MIG is on', list: 'MIG-77', gpus: GPUS.with(0, { ...GPUS[0], mig: { enabled: true } }) },
    { when: 'a GPU is not there', list: '0,7' },
    { when: 'a GPU is named twice', list: '1,GPU-4100' },
  ])('is left to CUDA when $when', ({ list, gpus = GPUS }) => {
    expect(predictVisibleGpus(gpus, { CUDA_VISIBLE_DEVICES: list })).toBeUndefined();
  });

  it("gives a MIG instance its own UUID and its GPU's index", () => {
    const instance = { ordinal: 0, uuid: 'MIG-77', model: 'A100 MIG 1g.5gb', pci: '0000:C1:00.0' };
    expect(matchCudaDevices([instance], GPUS)).toMatchObject([
      { index: 3, uuid: 'MIG-77', pci: '0000:c1:00' },
    ]);
  });
});

describe('whether a GPU may be probed', () => {
  it.each([
    { when: 'an idle MPS server', processes: [{ pid: 1, kind: 'mps-server' }], usable: 1 },
    { when: 'an MPS client', processes: [{ pid: 1, kind: 'mps-client' }], usable: 0 },
    { when: "its own job's process", processes: [{ pid: 1, kind: 'compute', job: '7.pbs' }], usable: 1 },
    { when: "another job's process", processes: [{ pid: 1, kind: 'compute', job: '8.pbs' }], usable: 0 },
    { when: 'no list of processes', processes: undefined, usable: 0 },
  ])('with $when', ({ processes, usable }) => {
    const targets = chooseTargets([{ ...GPUS[0], processes }], false, '7.pbs');
    expect([targets.usable.length, targets.leftOut.length]).toEqual([usable, 1 - usable]);
  });
});
