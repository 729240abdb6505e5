import { gpuProblem, TOOL_FINDINGS, TOOL_METRICS } from '@gpuvitals/probes';
import type { Labels } from '@gpuvitals/protocol';
import type { Evidence, Origin } from '../read/evidence.ts';
import { anyOf, type Format, type LineReader } from '../read/format.ts';
import { plainNumber } from '../read/numbers.ts';
import { measure, WHOLE_NODE } from './measure.ts';

const BANNER = /^\s*# nThread \d+ nGpus \d+/i;
const COLLECTIVE = /^\s*# Collective test starting: (\w{1,40})/i;
const RANK = /^\s*#\s+Rank\s+\d+ .{0,60}\bon\s+(\S+) device\s+\d+ \[\S+\] (.{1,128})/i;
const ROW = /^\s*\d+\s+\d+\s+[a-z]\w+\s/i;

interface Test {
  origin: Origin;
  collective?: string;
  hosts: string[];
  model?: string;
  busColumn?: number;
  rows: { bytes: string; busGBps: number }[];
  wrongValues?: number;
  averageGBps?: number;
}

function add(test: Test, evidence: Evidence): void {
  const { origin, collective, hosts, model, rows, wrongValues, averageGBps } = test;
  const labels: Labels = {
    ranks: String(hosts.length),
    nodes: String(new Set(hosts).size),
    ...(collective && { collective }),
  };
  const place = { ...WHOLE_NODE, model };
  const rates = rows.map(({ bytes, busGBps }) =>
    measure(place, TOOL_METRICS.ncclRate, busGBps, 'GB/s', { ...labels, bytes }),
  );
  const summary =
    averageGBps === undefined
      ? []
      : [
          ...rates.slice(-1).map((rate) => ({ ...rate, metric: TOOL_METRICS.ncclBandwidth.id })),
          measure(place, TOOL_METRICS.ncclAverage, averageGBps, 'GB/s', labels),
        ];
  const message = `nccl-tests found ${wrongValues} wrong values among ${hosts.length} ranks.`;
  evidence.addRun(
    { ...origin, node: hosts.find((host) => host !== 'localhost') ?? origin.node },
    {
      probe: 'nccl-tests',
      ...(averageGBps === undefined && { outcome: 'error', reason: 'The test did not run to its end.' }),
      measurements: [...summary, ...rates],
      problems: wrongValues
        ? [gpuProblem(WHOLE_NODE, TOOL_FINDINGS.ncclWrong, { verdict: 'fail', message })]
        : [],
    },
  );
}

/** Keeps the out-of-place bus bandwidth. A test across nodes is filed under the node of its first rank. */
export const nccl: Format = {
  title: 'nccl-tests',
  opening: anyOf(BANNER, COLLECTIVE),
  open(evidence): LineReader {
    let collective: string | undefined;
    let test: Test | undefined;
    const end = (): void => test && add(test, evidence);
    return {
      line(text): void {
        collective = COLLECTIVE.exec(text)?.[1] ?? collective;
        if (BANNER.test(text)) {
          end();
          test = { origin: evidence.here(), collective, hosts: [], rows: [] };
        }
        if (!test) return;
        const [, host, model] = RANK.exec(text) ?? [];
        if (host) {
          test.hosts.push(host);
          test.model = model?.trim();
        }
        const words = text.trim().split(/\s+/);
        // Counted from the end, since some collectives leave an earlier column blank.
        if (words.includes('busbw')) test.busColumn = words.indexOf('busbw') - words.length;
        const [, wrong] = /^\s*# Out of bounds values *: (\d+)/i.exec(text) ?? [];
        if (wrong) test.wrongValues = Number(wrong);
        const [, average] = /^\s*# Avg bus bandwidth *: (\S+)/i.exec(text) ?? [];
        if (average) test.averageGBps = plainNumber(average);

        if (!ROW.test(text) || test.averageGBps !== undefined) return;
        const busGBps =
          test.busColumn && words.length >= 11 ? plainNumber(words.at(test.busColumn)) : undefined;
        if (busGBps === undefined) evidence.unreadable('a bus bandwidth', text);
        else test.rows.push({ bytes: words[0] ?? '', busGBps });
      },
      end,
    };
  },
};
