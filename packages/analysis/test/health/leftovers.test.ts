import type { GpuProcess, MpsDaemon } from '@gpuvitals/protocol';
import { expect, it } from 'vitest';
import type { NodeJob } from '../../src/index.ts';
import { watchNode } from './support.ts';

const longAgo = '2026-02-01T00:00:00Z';
const startedMs = Date.parse('2026-02-28T00:00:00Z');
const process = (facts: Partial<GpuProcess>): GpuProcess => ({ pid: 7, kind: 'compute', ...facts });

interface Case {
  when: string;
  jobs?: NodeJob[];
  processes?: GpuProcess[];
  mpsDaemons?: MpsDaemon[];
  finding?: string;
}

it.each<Case>([
  {
    when: 'its job has ended',
    jobs: [{ id: '2.pbs' }],
    processes: [process({ job: '1.pbs' })],
    finding: 'process.leftover warn',
  },
  { when: 'the node has no job', jobs: [], processes: [process({})], finding: 'process.leftover warn' },
  {
    when: 'it is older than every job',
    jobs: [{ id: '2', startedMs }],
    processes: [process({ startedAt: longAgo })],
    finding: 'process.leftover warn',
  },
  { when: 'its job runs', jobs: [{ id: '1.pbs.example.edu' }], processes: [process({ job: '1.pbs' })] },
  { when: 'it may belong to a job', jobs: [{ id: '2' }], processes: [process({ startedAt: longAgo })] },
  { when: 'it may be an array task', jobs: [{ id: '10_4' }], processes: [process({ job: '14' })] },
  { when: 'the jobs are unknown', processes: [process({ job: '1' })], mpsDaemons: [{ pid: 8 }] },
  {
    when: 'it is our probe',
    jobs: [],
    processes: [process({ probe: true })],
    mpsDaemons: [{ pid: 8, probe: true }],
  },
  {
    when: 'it is a display or a monitor',
    jobs: [],
    processes: [process({ kind: 'graphics' }), process({ name: 'nv-hostengine' })],
  },
  {
    when: 'a daemon has no job',
    jobs: [],
    processes: [process({ kind: 'mps-server' })],
    mpsDaemons: [{ pid: 8 }],
    finding: 'mps.leftover warn',
  },
  {
    when: 'a daemon is older than a job without MPS',
    jobs: [{ id: '2', mpsRequested: false, startedMs }],
    mpsDaemons: [{ pid: 8, startedAt: longAgo }],
    finding: 'mps.leftover warn',
  },
  {
    when: "a daemon is the site's for a job",
    jobs: [{ id: '2', mpsRequested: true, startedMs }],
    mpsDaemons: [{ pid: 8, startedAt: longAgo }],
  },
  {
    when: 'a job has no daemon',
    jobs: [{ id: '2', mpsRequested: true }],
    mpsDaemons: [],
    finding: 'mps.no-daemon fail',
  },
  { when: 'daemons cannot be seen', jobs: [{ id: '2', mpsRequested: true }] },
  { when: 'no job asked for MPS', jobs: [{ id: '2', mpsRequested: false }], mpsDaemons: [] },
])('finds $finding when $when', ({ jobs, processes = [], mpsDaemons, finding }) => {
  const node = watchNode({ jobs });
  expect(node.read({ processes }, { mpsDaemons })).toEqual([]);
  node.wait(180);
  expect(node.read({ processes }, { mpsDaemons })).toEqual(finding ? [finding] : []);
});

it('keeps a leftover while the scheduler is unknown, and closes it when the process ends', () => {
  const node = watchNode({ jobs: [] });
  const processes = [process({ name: 'wrf.exe', user: 'ada', job: '1.pbs' })];
  node.read({ processes });
  node.wait(180);
  node.read({ processes });
  node.context.jobs = undefined;
  node.read({ processes });
  expect(node.problems()).toMatchObject([
    {
      message: 'GPU 2 is held by a process left behind by job 1.pbs.',
      evidence: ['wrf.exe 7: user ada, job 1.pbs'],
    },
  ]);
  expect(node.read()).toEqual([]);
});
