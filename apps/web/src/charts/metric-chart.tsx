import { findMetric } from '@gpuvitals/probes';
import { labelsKey, type Series } from '@gpuvitals/protocol';
import type { ReactNode } from 'react';
import { useApi } from '../api/queries.ts';
import type { ExportRow } from '../components/export.tsx';
import { useTimeRange } from '../state/time-range.ts';
import { nameLine } from './gpu-lines.ts';
import { TimeChart } from './time-chart.tsx';
import { withGaps } from './time-series.ts';

interface MetricChartProps {
  metric: string;
  /** A node's GPUs, or one GPU wherever it was. */
  of: { node: string } | { uuid: string };
}

/** The columns of the history's CSV, so that the file can be read back. */
function historyRows({
  node,
  gpu,
  metric,
  unit,
  uuid,
  model,
  labels,
  simulated,
  points,
}: Series): ExportRow[] {
  return points.map(({ timeMs, value }) => {
    const time = new Date(timeMs).toISOString();
    return { time, node, gpu, metric, value, unit, uuid, model, labels: labelsKey(labels), simulated };
  });
}

/** The default chart of any probe's metric. */
export function MetricChart({ metric, of }: MetricChartProps): ReactNode {
  const { params } = useTimeRange();
  const topics = ['node' in of ? `node:${of.node}` : 'runs'];
  const { data, error } = useApi<{ series: Series[] }>('/series', {
    params: { metric, ...of, ...params },
    topics,
  });
  const definition = findMetric(metric);
  return (
    <TimeChart
      title={definition?.title ?? metric}
      unit={definition?.unit ?? data?.series[0]?.unit ?? ''}
      hint={definition && `${definition.worse === 'higher' ? 'lower' : 'higher'} is better`}
      series={data?.series.map((each) => ({ ...nameLine(each, data.series), points: withGaps(each.points) }))}
      error={error}
      exportRows={() => data?.series.flatMap(historyRows) ?? []}
    />
  );
}
