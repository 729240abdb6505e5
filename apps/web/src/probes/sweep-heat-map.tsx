import { type RatedCell, type SweepRecommendation, sweepAxes } from '@gpuvitals/probes';
import type { CSSProperties, ReactNode } from 'react';
import { formatValue } from '../components/format.ts';
import '../components/table.css';

/** The scale reaches this gain at least, so that a workload that gains nothing looks flat. */
const LEAST_TOP_GAIN = 2;

interface HeatCellProps {
  cell: RatedCell | undefined;
  advice: SweepRecommendation | undefined;
}

function HeatCell({ cell, advice }: HeatCellProps): ReactNode {
  if (!cell) return <td className="muted">not run</td>;
  const { percent, clients, gain, runtimeS, failure } = cell;
  if (runtimeS === undefined) {
    return (
      <td className="failed" title={failure}>
        failed
      </td>
    );
  }
  const isThis = (other: RatedCell): boolean => other.percent === percent && other.clients === clients;
  const isBest = advice && isThis(advice.best);
  const shade = (gain ?? 0) / Math.max(LEAST_TOP_GAIN, advice?.best.gain ?? 0);
  return (
    <td className={isBest ? 'best' : undefined} style={{ '--shade': shade } as CSSProperties}>
      {isBest && '★ '}
      {advice?.ties.some(isThis) && '≈ '}
      {gain !== undefined && `${gain.toFixed(2)}×`}
      <span>{formatValue(Number(runtimeS.toPrecision(3)), 's')}</span>
    </td>
  );
}

/** One app's gain and run time, by thread percentage and number of copies. */
export function SweepHeatMap({
  cells,
  advice,
}: {
  cells: RatedCell[];
  advice: SweepRecommendation | undefined;
}): ReactNode {
  const { percents, clients } = sweepAxes(cells);
  return (
    <div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a wide table */}
      <div className="table-scroll" tabIndex={0}>
        <table className="sweep-heat-map" aria-label="Gain by thread percentage and copies">
          <thead>
            <tr>
              <th scope="col">Copies</th>
              {clients.map((count) => (
                <th key={count} scope="col">
                  {count}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {percents.toReversed().map((percent) => (
              <tr key={percent}>
                <th scope="row">{percent}%</th>
                {clients.map((count) => (
                  <HeatCell
                    key={count}
                    cell={cells.find((cell) => cell.percent === percent && cell.clients === count)}
                    advice={advice}
                  />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <small>Throughput against one copy at 100%, and the run time of a copy. ★ best, ≈ as good.</small>
    </div>
  );
}
