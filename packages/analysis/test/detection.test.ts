import { describe, expect, it } from 'vitest';
import { flagged, from, history, judge, oneGpu } from './support/history.ts';

const WARN = ['n3/1 warn'];
const FAIL = ['n3/1 fail'];
const blips = ({ node, gpu, round }) => ((node * 4 + gpu + round * 7) % 97 === 0 ? 0.75 : 1);
const times = (a, b) => (at) => a(at) * b(at);
const everyGpu = (speedAt) => (at) => speedAt(at.round);
const nodeGpus = (node, verdict) => [0, 1, 2, 3].map((gpu) => `n${node}/${gpu} ${verdict}`);

describe('one GPU among its fleet', () => {
  it.each([
    { when: 'healthy', speed: () => 1, expected: [] },
    { when: 'much faster', speed: oneGpu(() => 1.5), expected: [] },
    { when: 'always 20% slow', speed: oneGpu(() => 0.8), expected: FAIL },
    { when: 'it gives no bandwidth at all', speed: oneGpu(from(10, 0)), expected: FAIL },
    { when: '20% slow in the only run', rounds: 1, speed: oneGpu(() => 0.8), expected: WARN },
    { when: '20% slow again in the rerun', rounds: 2, speed: oneGpu(() => 0.8), expected: FAIL },
    { when: '2% slower than it was', speed: oneGpu(from(10, 0.98)), expected: [] },
    { when: '5% slower for three runs', speed: oneGpu(from(17, 0.95)), expected: WARN },
    { when: 'a time is 5% longer', unit: 'ms', speed: oneGpu(from(17, 0.95)), expected: WARN },
    { when: 'a time is shorter', unit: 'us', speed: oneGpu(from(17, 1.3)), expected: [] },
    {
      when: 'slow for most of its past',
      rounds: 90,
      spread: 0.03,
      speed: oneGpu(from(6, 0.95)),
      expected: WARN,
    },
    { when: 'it drifts', rounds: 50, spread: 0.03, speed: oneGpu((day) => 1 - day / 1000), expected: WARN },
    {
      when: 'it drifts, probed hourly',
      nodes: 5,
      rounds: 800,
      hours: 1,
      speed: oneGpu((hour) => 1 - hour / 16_800),
      expected: WARN,
    },
    {
      when: 'it hovers at the limit',
      speed: oneGpu((round) => (round < 10 ? 1 : round < 17 ? 0.96 : 0.975)),
      expected: WARN,
    },
    {
      when: 'it stays within the limit again',
      speed: oneGpu((round) => (round < 10 ? 1 : round < 14 ? 0.96 : 0.978)),
      expected: [],
    },
    { when: 'repaired', speed: oneGpu((round) => (round < 19 ? 0.7 : 1)), expected: [] },
    { when: 'one last result blips like others', speed: times(blips, oneGpu(from(19, 0.78))), expected: [] },
    { when: 'a step hides among blips', speed: times(blips, oneGpu(from(17, 0.95))), expected: WARN },
    {
      when: 'one last result is worse than any blip',
      speed: times(blips, oneGpu(from(19, 0.4))),
      expected: WARN,
    },
    { when: 'the spread is tiny', spread: 0, noise: 0, speed: oneGpu(() => 0.99), expected: [] },
    { when: 'the metric is noisy', noise: 0.05, spread: 0.05, rounds: 60, expected: [] },
    {
      when: 'it lags only its siblings',
      speed: (at) => (1 + at.node / 60) * oneGpu(() => 0.9)(at),
      expected: WARN,
    },
  ])('$when', ({ expected, ...options }) => {
    expect(flagged(history(options))).toEqual(expected);
  });

  it('finds a whole slow node, though its siblings agree', () => {
    const records = history({ speed: ({ node }) => (node === 7 ? 0.8 : 1) });
    expect(flagged(records)).toEqual(nodeGpus(7, 'fail'));
    expect(judge(records).findings[0].code).toBe('slow.node');
  });

  it('tells a step from a drift', () => {
    const messageOf = (speedAt) =>
      judge(history({ rounds: 50, spread: 0.03, speed: oneGpu(speedAt) })).findings[0].message;
    expect(messageOf(from(30, 0.95))).toContain('a step on 2025-01-31');
    expect(messageOf((day) => 1 - day / 1000)).toContain('a drift');
  });

  it('does not take a repeated row for a rerun', () => {
    const records = history({ rounds: 1, speed: oneGpu(() => 0.7) });
    const report = judge([...records, ...records, ...records]);
    expect(report.findings.map(({ verdict }) => verdict)).toEqual(['warn']);
    expect(report.measurements.filter(({ verdict }) => verdict === 'warn')).toHaveLength(3);
  });

  it('does not pass a suspect', () => {
    const { measurements } = judge(history({ speed: oneGpu(from(19, 0.92)) }));
    const unrated = measurements.filter(({ verdict }) => verdict !== 'pass');
    expect(unrated).toMatchObject([{ node: 'n3', gpu: 1, verdict: 'unrated' }]);
  });

  it('gives the same findings for rows in any order', () => {
    const records = history({ speed: oneGpu(from(15, 0.85)) });
    expect(judge(records.toReversed()).findings).toEqual(judge(records).findings);
  });

  it('closes the finding of a GPU that was replaced, and follows one that moved', () => {
    const uuid = ({ node, gpu, round }) =>
      node === 3 && gpu === 1 && round >= 15 ? 'new' : `${node}-${gpu}`;
    const speed = oneGpu((round) => (round < 15 ? 0.7 : 1));
    expect(flagged(history({ speed, measured: (at) => ({ uuid: uuid(at) }) }))).toEqual([]);
    const ofOtherModel = (at) => ({ uuid: uuid(at), ...(uuid(at) === 'new' && { model: 'NVIDIA B200' }) });
    expect(flagged(history({ speed, measured: ofOtherModel }))).toEqual([]);

    const moved = history({
      speed: oneGpu(() => 0.7),
      measured: ({ node, gpu }) => ({ uuid: `${node}-${gpu}` }),
      ran: ({ node, round }) => (node === 3 && round > 15 ? { node: 'spare' } : {}),
    });
    expect(flagged(moved)).toEqual(['spare/1 fail']);
  });
});

describe('who counts as a peer', () => {
  it('leaves too few GPUs unrated', () => {
    const report = judge(history({ nodes: 3, gpus: 1, rounds: 1, speed: ({ node }) => (node ? 1 : 0.5) }));
    expect(report).toMatchObject({ verdict: 'unrated', findings: [] });
  });

  it('lets the siblings of a lone node accuse, but not vouch', () => {
    expect(judge(history({ nodes: 1, rounds: 1 })).verdict).toBe('unrated');
    expect(flagged(history({ nodes: 1, rounds: 1, speed: ({ gpu }) => (gpu === 2 ? 0.7 : 1) }))).toEqual([
      'n0/2 warn',
    ]);
  });

  it('flags a lone GPU against its own past, and fails it on the rerun', () => {
    const lone = (rounds) => history({ nodes: 1, gpus: 1, rounds, speed: everyGpu(from(3, 0.7)) });
    expect([3, 4, 5].map((rounds) => judge(lone(rounds)).verdict)).toEqual(['unrated', 'warn', 'fail']);
  });

  it('makes a fleet of GPUs that have a UUID and no node', () => {
    const measured = ({ node, gpu }) => ({ gpu: 0, uuid: `GPU-${node}-${gpu}` });
    const records = history({ speed: oneGpu(() => 0.8), measured, ran: () => ({ node: 'unknown' }) });
    expect(judge(records).findings).toMatchObject([{ uuid: 'GPU-3-1', verdict: 'fail' }]);
  });

  const slowerTwo = ({ node }) => (node < 2 ? 0.5 : 1);
  it.each([
    { apart: 'models', measured: ({ node }) => ({ model: node < 2 ? 'Old' : 'New' }) },
    { apart: 'labels', measured: ({ node }) => ({ labels: { size: node < 2 ? '1' : '2' } }) },
    { apart: 'settings', ran: ({ node }) => ({ setup: node < 2 ? { hostMiB: '1' } : {} }) },
    { apart: 'simulated and real nodes', ran: ({ node }) => ({ simulated: node >= 2 }) },
    { apart: 'profiles', settings: { profiles: [{ name: 'development', nodes: 'n[0-1]' }] } },
  ])('never pools $apart', ({ settings, ...options }) => {
    expect(flagged(history({ speed: slowerTwo, ...options }), settings)).toEqual([]);
  });

  it('keeps simulated results out of the past of a real GPU of the same name', () => {
    const ran = ({ round }) => ({ simulated: round < 10 });
    expect(flagged(history({ nodes: 1, gpus: 1, speed: everyGpu(from(10, 0.5)), ran }))).toEqual([]);
  });

  it.each([
    { groups: 'by node', slower: ({ node }) => node % 3 === 0 },
    { groups: 'within nodes', slower: ({ node, gpu }) => (node * 5 + gpu) % 3 === 0 },
    { groups: 'of equal size', slower: ({ node }) => node % 2 === 0 },
  ])('accepts two speeds $groups, and still finds an outlier', ({ slower }) => {
    const twoSpeeds = (at) => (slower(at) ? 0.92 : 1);
    expect(flagged(history({ spread: 0.002, speed: twoSpeeds }))).toEqual([]);
    expect(
      flagged(
        history({
          spread: 0.002,
          speed: times(
            twoSpeeds,
            oneGpu(() => 0.75),
          ),
        }),
      ),
    ).toEqual(FAIL);
  });

  it('warns once of a large group that is far slower', () => {
    expect(flagged(history({ speed: ({ node }) => (node < 8 ? 0.5 : 1) }))).toEqual(['fleet warn']);
  });

  it('names each of many outliers, while they are a small part', () => {
    expect(flagged(history({ nodes: 50, gpus: 1, speed: ({ node }) => (node < 10 ? 0.8 : 1) }))).toHaveLength(
      10,
    );
  });

  it('leaves a run between two nodes to the pair judgement', () => {
    const measured = () => ({ metric: 'mpi.bandwidth', labels: { peer: 'n0' } });
    expect(judge(history({ gpus: 1, speed: slowerTwo, measured })).verdict).toBe('unrated');
  });
});

describe('a change across the fleet', () => {
  const shift = everyGpu(from(12, 0.9));
  const driver = ({ round }) => ({ setup: { driver: round < 12 ? '570' : '580' } });

  it.each([
    { when: 'all slow down', speed: shift, expected: ['fleet warn'] },
    { when: 'all drift', rounds: 60, speed: everyGpu((day) => 1 - day / 1000), expected: ['fleet warn'] },
    { when: 'all speed up', speed: everyGpu(from(12, 1.1)), expected: [] },
    { when: 'all lose a little', speed: everyGpu(from(12, 0.98)), expected: [] },
    { when: 'all recover', speed: everyGpu((round) => (round > 8 && round < 15 ? 0.9 : 1)), expected: [] },
    {
      when: 'a third has slowed so far',
      speed: (at) => (at.node < 7 ? shift(at) : 1),
      expected: ['fleet warn'],
    },
    {
      when: 'most have slowed so far',
      speed: (at) => (at.node < 14 ? shift(at) : 1),
      expected: ['fleet warn'],
    },
    {
      when: 'most have sped up so far',
      spread: 0.002,
      speed: ({ node, round }) => (node < 17 && round > 11 ? 1.04 : 1),
      expected: [],
    },
    {
      when: 'a step follows a gain',
      speed: times(everyGpu(from(12, 1.04)), oneGpu(from(15, 0.95))),
      expected: WARN,
    },
    {
      when: 'a step hides in it',
      speed: times(shift, oneGpu(from(12, 0.95))),
      expected: ['fleet warn', ...WARN],
    },
    {
      when: 'a step hides in a driver update',
      ran: driver,
      speed: times(shift, oneGpu(from(12, 0.95))),
      expected: ['fleet warn', ...WARN],
    },
    { when: 'a driver update has settled', ran: driver, rounds: 50, speed: shift, expected: [] },
  ])('$when', ({ expected, ...options }) => {
    expect(flagged(history(options))).toEqual(expected);
  });

  it('is one finding for all metrics, tied to the driver', () => {
    const records = ['a.rate', 'b.rate'].flatMap((metric) =>
      history({ speed: shift, ran: driver, measured: () => ({ metric }) }),
    );
    const { findings } = judge(records);
    expect(findings).toMatchObject([{ node: null, gpu: null, code: 'slow.fleet' }]);
    expect(findings[0].message).toContain(
      '10% lower on 20 nodes since 2025-01-13, with the change of driver from 570 to 580',
    );
  });

  it('reads the driver from a label, as a history file gives it', () => {
    const records = history({ speed: shift, measured: (at) => ({ labels: driver(at).setup }) });
    expect(judge(records).findings).toMatchObject([{ subject: 'driver from 570 to 580' }]);
  });

  it('only warns of one GPU that slowed with its own new setting', () => {
    const { findings } = judge(history({ nodes: 1, gpus: 1, speed: everyGpu(from(12, 0.7)), ran: driver }));
    expect(findings).toMatchObject([{ node: 'n0', gpu: 0, code: 'slow.setup', verdict: 'warn' }]);
  });
});
