import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../../test/support/scratch.ts';
import { msUntilDue } from '../src/daemon/own-schedule.ts';
import { findBatchDaemon } from '../src/gate/batch-daemon.ts';
import { createNewWorkFinder, occupancyOf } from '../src/gate/occupancy.ts';
import { obstacleOf } from '../src/gate/permission.ts';

const PBS_MOM = { state: 'running', name: 'pbs_mom' };

it.each([
  { when: 'there is no scheduler', now: {}, state: undefined },
  { when: 'it is paused', now: { paused: true }, state: 'waiting' },
  {
    when: 'it is paused on a lease',
    now: { paused: true, serverScheduler: 'pbs', hasLease: true },
    state: 'waiting',
  },
  { when: 'the server was never reached', now: { serverScheduler: undefined }, state: 'waiting' },
  { when: 'it has no lease', now: { serverScheduler: 'slurm' }, state: 'waiting' },
  {
    when: 'it has a lease',
    now: { serverScheduler: 'pbs', batchDaemon: PBS_MOM, hasLease: true },
    state: undefined,
  },
  { when: 'only the node knows of PBS', now: { localScheduler: 'pbs' }, state: 'refused' },
  {
    when: 'no scheduler stands behind its lease',
    now: { batchDaemon: PBS_MOM, hasLease: true },
    state: 'refused',
  },
  { when: 'processes are hidden', now: { batchDaemon: { state: 'unseen' } }, state: 'refused' },
])('the obstacle is $state when $when', ({ now, state }) => {
  const plain = {
    paused: false,
    serverScheduler: 'none',
    localScheduler: 'none',
    batchDaemon: { state: 'none' },
    hasLease: false,
  };
  expect(obstacleOf({ ...plain, ...now })?.state).toBe(state);
});

it.each([
  { processes: { 1: '(init) S', 9: '(slurmd) S' }, state: 'running' },
  { processes: { 1: '(init) S', 9: '(slurmd) Z', 10: '(slurmdbd) S' }, state: 'none' },
  { processes: { 9: '(bash) S' }, state: 'unseen' },
])('a batch daemon is $state among $processes', ({ processes, state }) => {
  const proc = scratchFolder();
  for (const [pid, stat] of Object.entries(processes)) {
    mkdirSync(join(proc, pid));
    writeFileSync(join(proc, pid, 'stat'), `${pid} ${stat} 0 0`);
  }
  expect(findBatchDaemon(['pbs_mom', 'slurmd'], proc).state).toBe(state);
});

describe('work on GPUs', () => {
  const reading = (...lists) => ({ gpus: lists.map((processes, index) => ({ index, processes })) });
  const user = { pid: 7, kind: 'compute', name: 'train' };

  it('is neither an idle MPS server nor a busy-looking GPU', () => {
    const gpus = [{ index: 0, utilizationPercent: 99, processes: [{ pid: 1, kind: 'mps-server' }] }];
    expect(occupancyOf({ gpus })).toEqual({ hasFreeGpu: true });
    expect(occupancyOf(reading([user]))).toEqual({
      users: 'GPU 0 is in use by train (pid 7)',
      hasFreeGpu: false,
    });
  });

  it('is new when it spreads to another GPU', () => {
    const find = createNewWorkFinder(reading([user], []));
    expect([find(reading([user], [])), find(reading([user], [user]))]).toEqual([
      undefined,
      expect.stringContaining('GPU 1'),
    ]);
  });

  it('is not our own probe, even as that ends', () => {
    const find = createNewWorkFinder(reading([]));
    expect(find(reading([{ ...user, probe: true }]))).toBeUndefined();
    for (let poll = 0; poll < 5; poll++) expect(find(reading([{ pid: 7, kind: 'compute' }]))).toBeUndefined();
  });

  it('is a process that we cannot see, once it stays', () => {
    const find = createNewWorkFinder(reading([]));
    expect([1, 2, 3].map(() => Boolean(find(reading([{ pid: 8, kind: 'compute' }]))))).toEqual([
      false,
      false,
      true,
    ]);
  });
});

it.each([
  { when: 'it never ran', sinceMs: undefined, range: [0, 30] },
  { when: 'it has just run', sinceMs: 0, range: [900, 1100] },
  { when: 'it ran before a restart', sinceMs: 400_000, range: [500, 700] },
  { when: 'it is overdue', sinceMs: 9e9, range: [0, 30] },
  { when: 'the clock was set back', sinceMs: -9e9, range: [900, 1100] },
])('the schedule is due in $range s when $when', ({ sinceMs, range }) => {
  const dueS = (random) =>
    Math.round(msUntilDue({ everyS: 1000, firstWithinS: 30 }, sinceMs, () => random) / 1000);
  expect([dueS(0), dueS(1)]).toEqual(range);
});
