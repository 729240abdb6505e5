import { PROBES, SUITES } from '@gpuvitals/probes';
import { FINDING_KINDS } from '@gpuvitals/server';
import { code, page, table } from './markdown.ts';

const USES = {
  speed: 'compared with references, the fleet and the past',
  state: 'judged by its probe',
  detail: 'one point of a curve',
};

export function metricsPage(): string {
  const suites = Object.entries(SUITES).map(([name, probes]) => [code(name), probes.map(code).join(', ')]);
  const probes = PROBES.flatMap(({ id, summary, metrics }) => [
    `## ${id}`,
    summary,
    table(
      ['metric', 'name', 'unit', 'worse', 'use'],
      metrics.map((metric) => [code(metric.id), metric.title, metric.unit, metric.worse, USES[metric.role]]),
    ),
  ]);
  return page('Probes and their metrics', [
    'The methods are in [Probes](../probes.md), and the parameters among the [settings](settings.md#probes).',
    table(['suite', 'probes'], suites),
    ...probes,
  ]);
}

export function findingsPage(): string {
  const rows = FINDING_KINDS.toSorted((a, b) => a.code.localeCompare(b.code, 'en', { numeric: true })).map(
    (kind) => [code(kind.code), `**${kind.title}.** ${kind.meaning}`, kind.action],
  );
  return page('Findings', [
    'In the browser, the code beside a finding leads to its entry in this list.',
    table(['code', 'meaning', 'what to do'], rows),
  ]);
}
