// How often a healthy simulated fleet is said to have a hot group, and how soon a planted rise is found.
import { findWarmings, firstHeatHourMs, type NodeHeat } from '@gpuvitals/analysis';
import { chunksOf } from '@gpuvitals/common';
import { configSchema } from '@gpuvitals/config';
import { compressHostList, HOUR_MS, type NodeGroup } from '@gpuvitals/protocol';
import { createFleet, DERECHO } from '@gpuvitals/simulator';

const WEEK_HOURS = 7 * 24;
const HOURS = 2 * 365 * 24;
const LOOK_EVERY_HOURS = 6;
const { groupHotterCelsius } = configSchema.parse({}).health;
const startedAtMs = firstHeatHourMs(Date.parse('2026-06-12'));
const fleet = createFleet({ scenario: { ...DERECHO, changes: [] }, startedAtMs });

const groupsOf = (kind: string, size: number): NodeGroup[] =>
  [...chunksOf(fleet.nodes, size)].map((nodes, at) => ({
    kind,
    name: `${at}`,
    nodes: compressHostList(nodes),
  }));
const groups = [...groupsOf('chassis', 4), ...groupsOf('rack', 8), ...groupsOf('loop', 41)];

const years = fleet.nodes.map((node): NodeHeat => {
  const [celsius, watts] = [new Float32Array(HOURS), new Float32Array(HOURS)];
  for (let hour = 0; hour < HOURS; hour++) {
    const { gpus } = fleet.reading(node, startedAtMs - (HOURS - hour) * HOUR_MS);
    celsius[hour] = gpus.reduce((sum, gpu) => sum + (gpu.tempCelsius ?? 0), 0) / gpus.length;
    watts[hour] = gpus.reduce((sum, gpu) => sum + (gpu.powerWatts ?? 0), 0) / gpus.length;
  }
  return { node, celsius, watts };
});

const SITES = [
  { nodes: years, hours: WEEK_HOURS, hotHours: [4, 24, WEEK_HOURS] },
  { nodes: years.slice(0, 24), hours: 24, hotHours: [12] },
];

/** The site's hours before `end`, in whose last `hotHours` the nodes of rack 2 run hotter by `rise`. */
function hotGroups(site: (typeof SITES)[number], end: number, rise = 0, hotHours = 0): string[] {
  const week = site.nodes.map(({ node, celsius, watts }, at) => ({
    node,
    watts: watts.subarray(end - WEEK_HOURS, end),
    celsius: celsius
      .subarray(end - WEEK_HOURS, end)
      .map((value, hour) => (at >> 3 === 2 && hour >= WEEK_HOURS - hotHours ? value + rise : value))
      .fill(Number.NaN, 0, WEEK_HOURS - site.hours),
  }));
  return [...findWarmings(groups, week, groupHotterCelsius).keys()];
}

const endsEvery = (hours: number): number[] =>
  Array.from({ length: Math.floor((HOURS - WEEK_HOURS) / hours) }, (_, step) => WEEK_HOURS + step * hours);

const [looks, trials] = [endsEvery(LOOK_EVERY_HOURS), endsEvery(WEEK_HOURS)];
for (const site of SITES) {
  console.log(`${site.nodes.length} nodes with ${site.hours} hours of readings`);
  const alarms = looks.filter((end) => hotGroups(site, end).length > 0);
  console.log(`  Healthy: ${alarms.length} of ${looks.length} looks found a hot group`);
  for (const rise of [3, 6, 9]) {
    const found = site.hotHours.map(
      (hours) =>
        `${trials.filter((end) => hotGroups(site, end, rise, hours).includes('@rack:2')).length} after ${hours} h`,
    );
    console.log(`  ${rise} °C hotter, of ${trials.length} trials: ${found.join(', ')}`);
  }
}
