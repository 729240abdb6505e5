import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findWarmings, firstHeatHourMs, hourlyMeans, judgeRecords } from '@gpuvitals/analysis';
import { configSchema, loadConfig } from '@gpuvitals/config';
import { DAY_MS, expandHostList, HOUR_MS, isoTime, listGroups } from '@gpuvitals/protocol';
import { createFleet, DERECHO } from '@gpuvitals/simulator';
import { describe, expect, it } from 'vitest';
import { runProgram } from './support/program.ts';
import { gpuOf, minutesAgo, readingRecord } from './support/records.ts';
import { scratchFolder } from './support/scratch.ts';
import { connectAgent } from './support/scripted-agent.ts';
import { startTestServer } from './support/server.ts';

const GROUPS = {
  chassis: { a: 'deg[0017-0020]', b: 'deg[0021-0024]' },
  rack: { 1: 'deg[0001-0008]', 2: 'deg[0009-0016]', 3: 'deg[0017-0024]' },
  row: { north: 'deg[0001-0024]' },
};
const config = configSchema.parse({ groups: GROUPS });
/** A Friday. */
const NOW = Date.parse('2026-06-12T12:00:00Z');

const fleetOf = (changes, startedAtMs = NOW, seed = 1) =>
  createFleet({ scenario: { ...DERECHO, nodeCount: 24, changes }, startedAtMs, seed });
const readingsOf = (fleet, hours, everyHours = 1) =>
  fleet.nodes.flatMap((node) =>
    Array.from({ length: hours / everyHours }, (_, step) => ({
      kind: 'reading',
      data: fleet.reading(node, fleet.startedAtMs - (hours - (step + 1) * everyHours) * HOUR_MS),
    })),
  );
const ofGroups = (records) => judgeRecords(records, config).findings.filter(({ node }) => node === null);
const warm = (more = {}) => ({
  kind: 'warm-coolant',
  nodes: 'deg[0017-0024]',
  daysAgo: 3,
  celsius: 9,
  ...more,
});

describe('a group that runs hot', () => {
  it('is one finding that names the largest such group, the rise and the day', () => {
    expect(ofGroups(readingsOf(fleetOf([warm()]), 96))).toMatchObject([
      {
        code: 'group.hot',
        subject: '@rack:3',
        message: 'The 8 nodes of rack 3 run 9 °C hotter since Tuesday 9 June.',
        time: '2026-06-09T12:00:00.000Z',
      },
    ]);
  });

  it('is found after one day of readings, whichever jobs ran on that day', () => {
    for (let day = 0; day < 40; day++) {
      const fleet = fleetOf([warm({ daysAgo: 0.5 })], NOW + day * DAY_MS);
      expect(ofGroups(readingsOf(fleet, 24)), `day ${day}`).toMatchObject([{ subject: '@rack:3' }]);
    }
  });

  it('does not become its own normal', () => {
    const [finding] = ofGroups(readingsOf(fleetOf([warm({ daysAgo: 90 })]), 96));
    expect(finding.message).toMatch(/^The 8 nodes of rack 3 run (8|9|10) °C hotter than the other nodes\.$/);
  });

  it.each([
    ['the whole fleet warms', { nodes: 'deg[0001-0024]' }],
    ['two of its nodes do', { nodes: 'deg[0017,0021]', celsius: 20 }],
    ['it warms by 2 °C', { celsius: 2 }],
    ['it has always been 5 °C warmer', { celsius: 5, daysAgo: 90 }],
    ['it has cooled again', { untilDaysAgo: 0.25 }],
  ])('is not found where %s', (_, change) => {
    expect(ofGroups(readingsOf(fleetOf([warm({ daysAgo: 0.5, ...change })]), 24))).toEqual([]);
  });

  it('is not a rack that merely works harder than the others', () => {
    const records = readingsOf(fleetOf([]), 24);
    for (const { data } of records) {
      const isBusy = data.node >= 'deg0017' && Date.parse(data.time) > NOW - 12 * HOUR_MS;
      for (const gpu of data.gpus)
        Object.assign(
          gpu,
          isBusy ? { tempCelsius: 62, powerWatts: 390 } : { tempCelsius: 30, powerWatts: 52 },
        );
    }
    expect(ofGroups(records)).toEqual([]);
  });

  it('is never found in two healthy simulated years, looked at every week', () => {
    const fleet = fleetOf([]);
    const found = [];
    for (let week = 0; week < 104; week++) {
      const fromMs = firstHeatHourMs(NOW - week * 7 * DAY_MS);
      const heat = fleet.nodes.map((node) => {
        // The last six hours decide, and a few earlier ones give the group's past.
        const times = [0, 40, 80, 120, 162, 163, 164, 165, 166, 167].map((hour) => fromMs + hour * HOUR_MS);
        const gpus = times.flatMap((time) => fleet.reading(node, time).gpus.map((gpu) => ({ time, gpu })));
        const means = (name) =>
          hourlyMeans(
            gpus.map(({ time, gpu }) => ({ time, value: gpu[name] })),
            fromMs,
          );
        return { node, celsius: means('tempCelsius'), watts: means('powerWatts') };
      });
      found.push(...findWarmings(listGroups(GROUPS), heat, config.health.groupHotterCelsius));
    }
    expect(found).toEqual([]);
  });

  it('is found by the server in its telemetry, as `inspect` finds it in the readings', async () => {
    // Simulated jobs follow the clock, so one fixed day is moved to the present.
    const records = readingsOf(fleetOf([warm({ daysAgo: 0.5 })]), 24);
    const laterMs = Math.floor(Date.now() / HOUR_MS) * HOUR_MS - NOW;
    for (const { data } of records) data.time = isoTime(Date.parse(data.time) + laterMs);
    const first = await startTestServer();
    await first.store(records);
    await first.services.telemetry.settle();
    await first.close();
    const server = await startTestServer({ groups: GROUPS, server: { data: first.data } });
    const [{ code, message, time }] = ofGroups(records);
    await expect
      .poll(async () => (await server.get('/findings')).findings)
      .toMatchObject([{ node: null, code, message, openedAt: time }]);
  });
});

describe('one trouble on the nodes of a group', () => {
  const states = (broken, minutes = 1) =>
    expandHostList('deg[0001-0024]').map((node) =>
      readingRecord(node, {
        time: minutesAgo(minutes),
        gpus: [{ ...gpuOf(node), inforomCorrupt: expandHostList(broken).includes(node) }],
      }),
    );

  it('is one finding that names the group', () => {
    expect(ofGroups(states('deg[0002,0009-0015]'))).toMatchObject([
      {
        code: 'group.trouble',
        message: expect.stringMatching(
          /^7 of the 8 nodes of rack 2 have the same trouble, which few other nodes have\. On deg0009: GPU 0/,
        ),
      },
    ]);
    expect(ofGroups(states('deg[0021-0024]'))).toMatchObject([{ subject: '@chassis:b' }]);
  });

  it.each(['deg[0009-0012]', 'deg[0001-0024]', 'deg[0001-0003,0009-0016,0018,0022]'])(
    'is no trouble of a group on %s',
    (broken) => {
      expect(ofGroups(states(broken))).toEqual([]);
    },
  );

  it('opens and closes on the server', async () => {
    const server = await startTestServer({ groups: GROUPS });
    const open = async () => {
      await server.services.groups.judge();
      return (await server.get('/findings')).findings.filter(({ node }) => node === null);
    };
    await server.store(states('deg[0009-0016]', 2));
    await expect
      .poll(open)
      .toMatchObject([{ subject: '@rack:2', title: 'The nodes of one group have the same trouble' }]);
    await server.store(states('none'));
    expect(await open()).toEqual([]);
  });
});

describe('a group in a host list', () => {
  function load(text) {
    const file = join(scratchFolder(), 'gpuvitals.yaml');
    writeFileSync(file, text);
    return loadConfig({ file, env: {} });
  }
  const RACKS = "groups:\n  rack:\n    1: n[1-2]\n    R2: [n3, n4]\n  loop:\n    1: '@rack:1,@r2'\n";

  it('stands for its nodes in the configuration, and in later groups', () => {
    const { profiles, scheduler } = load(
      `${RACKS}profiles:\n  - { name: a, nodes: '@loop:1,n9' }\nscheduler:\n  hooks:\n    nodes: '@r2'\n`,
    );
    expect(expandHostList(profiles[0].nodes)).toEqual(['n1', 'n2', 'n3', 'n4', 'n9']);
    expect(expandHostList(scheduler.hooks.nodes)).toEqual(['n3', 'n4']);
  });

  it.each(['@rack:7', '@1'])('is refused as %s, with its line', (name) => {
    expect(() => load(`${RACKS}scheduler:\n  nodes: '${name}'\n`)).toThrow(
      new RegExp(`:8.*"${name}" names no single group`),
    );
  });

  it('stands for its nodes in `status`, which lists their agents by version', async () => {
    const server = await startTestServer({ groups: { rack: { 1: 'n[1-2]' } } });
    for (const [node, agentVersion] of Object.entries({ n1: '0.1.0', n2: '0.2.0', n3: '0.2.0' }))
      await connectAgent(server, node, { hello: { agentVersion } });
    const tokenFile = join(scratchFolder(), 'token');
    writeFileSync(tokenFile, server.adminToken, { mode: 0o600 });
    const { stdout } = await runProgram('gpuvitals', [
      'status',
      '@rack:1',
      '--server',
      server.url,
      '--token-file',
      tokenFile,
    ]);
    expect(stdout).toMatch(/AGENT VERSION +NODES\n0\.2\.0 +n2\n0\.1\.0 +n1\n$/);
  });

  it('stands for its nodes in requests and tokens', async () => {
    const server = await startTestServer({ groups: { rack: { 1: 'n[1-2]' } } });
    await server.store(['n1', 'n2', 'n3'].map((node) => readingRecord(node)));
    const { body } = await server.call('POST', '/rechecks', { nodes: '@rack:1', probes: ['memory'] });
    expect(body.targets.map(({ node }) => node)).toEqual(['n1', 'n2']);
    expect(await server.call('POST', '/rechecks', { nodes: '@rack:2', probes: ['memory'] })).toMatchObject({
      status: 400,
    });
    expect((await server.call('GET', '/history.json?nodes=@1')).status).toBe(200);
    expect(await server.services.tokens.create({ role: 'agent', nodes: '@rack:1' }, 'test')).toMatchObject({
      nodes: 'n[1-2]',
    });
  });
});
