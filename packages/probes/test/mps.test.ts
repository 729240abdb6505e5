import { describe, expect, it } from 'vitest';
import { mps, mpsStatusOf, overlapOf } from '../src/index.ts';

const client = (attached, ...slices) => ({ attached, sms: 132, slices });
const together = (attached) => [client(attached, [0, 16_000]), client(attached, [40, 16_040])];
const inTurns = (attached) => [
  client(attached, [0, 2000], [4300, 6300]),
  client(attached, [2150, 4150], [6450, 8450]),
];
const pipeDirectory = '/tmp/nvidia-mps';
const stray = { pid: 751, user: 'ada', pipeDirectory };
const resultOf = ({ clients = [], reported, refusedClients, ...rest }) =>
  mps.result.parse({
    source: 'job',
    pipeDirectory,
    gpus: [{ index: 2, uuid: 'GPU-a', clients, reported, refusedClients }],
    ...rest,
  });

describe('overlap', () => {
  it('is one for clients that take turns, with the switches missing from the share', () => {
    expect(overlapOf(inTurns(false))).toEqual({ concurrency: 1, share: 8000 / 8450, isConcurrent: false });
  });

  it('is not lowered by a busy process outside MPS, which only takes a share', () => {
    const shared = client(true, [0, 2000], [4000, 6000], [8000, 10_000]);
    expect(overlapOf([shared, shared])).toEqual({ concurrency: 2, share: 0.6, isConcurrent: true });
  });

  it.each([
    { secondEndUs: 500, isConcurrent: true },
    { secondEndUs: 499, isConcurrent: false },
  ])('asks for three quarters of the clients: $isConcurrent', ({ secondEndUs, isConcurrent }) => {
    const clients = [client(true, [0, 1000]), client(true, [0, secondEndUs])];
    expect(overlapOf(clients).isConcurrent).toBe(isConcurrent);
  });
});

describe('the MPS verdict', () => {
  const asked = { requested: true, daemon: 'answering' };
  const unasked = { requested: false, daemon: 'none' };
  it.each([
    ['attached and concurrent', { ...asked, clients: together(true), daemons: [stray] }, 'working', []],
    ['nothing requested, no daemon', { ...unasked, clients: inTurns(false) }, 'off', []],
    [
      'exclusive mode without MPS',
      { ...unasked, clients: [client(false, [0, 9])], refusedClients: 1 },
      'off',
      [],
    ],
    [
      'a daemon that no job owns',
      { ...unasked, daemon: 'answering', clients: together(true), daemons: [stray] },
      'leftover',
      ['mps.leftover warn'],
    ],
    [
      'such a daemon on another pipe directory',
      { ...unasked, clients: inTurns(false), daemons: [{ ...stray, pipeDirectory: '/tmp/x' }] },
      'leftover',
      ['mps.leftover warn'],
    ],
    [
      'a daemon that the job started itself',
      { ...unasked, daemon: 'answering', clients: together(true), daemons: [{ ...stray, job: '7' }] },
      'working',
      [],
    ],
    [
      "another job's daemon",
      { ...unasked, clients: inTurns(false), daemons: [{ pid: 1, job: '8', pipeDirectory: '/tmp/x' }] },
      'off',
      [],
    ],
    [
      'a silent fallback',
      { ...asked, daemon: 'none', clients: inTurns(false) },
      'not-attached',
      ['mps.not-attached fail'],
    ],
    [
      'one client unattached',
      { ...asked, clients: [client(true, [0, 9]), client(false, [0, 9])] },
      'not-attached',
      ['mps.not-attached fail'],
    ],
    ['attached, taking turns', { ...asked, clients: inTurns(true) }, 'serialized', ['mps.serialized fail']],
    ['frozen, requested', { ...asked, daemon: 'unresponsive' }, 'unresponsive', ['mps.unresponsive fail']],
    [
      'frozen, not requested',
      { ...unasked, daemon: 'unresponsive' },
      'unresponsive',
      ['mps.unresponsive fail'],
    ],
    [
      'a private daemon beside a stray one',
      { ...asked, source: 'private', clients: together(true), daemons: [stray] },
      'working',
      ['mps.leftover warn'],
    ],
    [
      'a private daemon beside a frozen one that jobs would find',
      { ...asked, source: 'private', clients: together(true), frozenPipeDirectory: pipeDirectory },
      'working',
      ['mps.unresponsive fail'],
    ],
    ['a log that passes', { requested: true, reported: { serverFound: true, passed: true } }, 'working', []],
    ['a log with MPS off', { requested: false, reported: { serverFound: false, passed: false } }, 'off', []],
    [
      'a log that fails with a server',
      { requested: true, reported: { serverFound: true, passed: false } },
      'serialized',
      ['mps.serialized fail'],
    ],
    [
      'a log that passes with no server',
      { requested: true, reported: { serverFound: false, passed: true } },
      'unconfirmed',
      ['mps.unconfirmed warn'],
    ],
  ])('with %s', (_when, given, status, findings) => {
    const result = resultOf(given);
    expect(mpsStatusOf(result, result.gpus[0])).toBe(status);
    expect(mps.problems(result).map(({ code, verdict }) => `${code} ${verdict}`)).toEqual(findings);
  });

  it('names the pipe directory that the daemon really uses', () => {
    const daemons = [{ ...stray, pipeDirectory: '/run/mps' }];
    const [problem] = mps.problems(resultOf({ ...asked, daemon: 'none', clients: inTurns(false), daemons }));
    expect(problem).toMatchObject({
      gpu: 2,
      message: expect.stringMatching(/nvidia-mps, and it uses \/run\/mps/),
    });
  });
});
