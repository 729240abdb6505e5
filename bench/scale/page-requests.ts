import { DAY_MS, isoTime, type StoredRun, type TrendChoices } from '@gpuvitals/protocol';
import type { ServerProcess } from './server-process.ts';

/** What each page asks for as it opens, for one node and a range of so many days. */
export async function pageRequests(
  server: ServerProcess,
  node: string,
  days: number,
): Promise<Record<string, string[]>> {
  const { runs } = await server.get<{ runs: StoredRun[] }>(`/nodes/${node}/runs?limit=1&probe=bandwidth`);
  const { jobs } = await server.get<{ jobs: { id: string }[] }>(`/jobs?node=${node}&limit=1`);
  const { measures } = await server.get<TrendChoices>('/trends/choices');
  const { campaigns } = await server.get<{ campaigns: { id: string }[] }>('/campaigns?limit=1');
  const uuid = runs[0]?.gpus[0]?.uuid;
  const daysAgo = (count: number): string => isoTime(Date.now() - count * DAY_MS);
  const range = `from=${daysAgo(days)}&to=${daysAgo(0)}`;
  const measure = `metric=bandwidth.h2d&simulated=true&model=${encodeURIComponent(measures[0]?.model ?? '')}`;
  const charts = (of: string): string[] =>
    ['bandwidth.h2d', 'bandwidth.d2h', 'bandwidth.device'].map(
      (metric) => `/series?metric=${metric}&${of}&${range}`,
    );
  return {
    Fleet: [
      '/nodes',
      '/findings',
      '/alerts',
      '/fleet/metrics',
      '/fleet/latest?metric=bandwidth.h2d',
      '/scheduler',
    ],
    Node: [
      ...['', '/latest-runs', '/metrics'].map((part) => `/nodes/${node}${part}`),
      ...['findings', 'rechecks', 'jobs'].map((list) => `/${list}?node=${node}`),
      ...charts(`node=${node}`),
    ],
    "a node's history": [
      `/nodes/${node}/runs?limit=300&withoutRaw=true&${range}`,
      `/timeline?node=${node}&${range}`,
      `/findings?node=${node}&state=all&${range}`,
    ],
    GPU: [`/gpus/${uuid}`, `/timeline?uuid=${uuid}&${range}`, ...charts(`uuid=${uuid}`)],
    Run: [`/runs/${runs[0]?.id}`],
    Trends: [
      '/trends/choices',
      `/trends?${measure}&${range}`,
      `/trends/reliability?${range}`,
      '/baselines',
      '/campaigns',
    ],
    'before and after': [
      `/trends/compare?before=date:${daysAgo(2).slice(0, 10)}&after=date:${daysAgo(1).slice(0, 10)}`,
    ],
    Findings: [`/causes?state=all&places=100&${range}`, '/silences', '/receivers'],
    Jobs: ['/jobs', `/jobs/${jobs[0]?.id}`, `/jobs/${jobs[0]?.id}/gpus`],
    'searching for a job, by its id and by a user who has none': [
      `/jobs?search=${jobs[0]?.id.split('.')[0]}`,
      '/jobs?search=nobody',
    ],
    'Campaigns and one campaign': ['/campaigns', `/campaigns/${campaigns[0]?.id}`],
    'Scheduler, Versions and Server': ['/scheduler/hooks', '/offlining', '/versions', '/server'],
    'the weekly report': ['/fleet/report.html'],
    "the CSV of a node's two days": [`/history.csv?nodes=${node}&from=${daysAgo(2)}`],
  };
}
