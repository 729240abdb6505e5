import { type SweepCell, type SweepSetting, sweepRuntimeS } from '@gpuvitals/probes';

function formatDuration(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Copies overlap at best and take turns at worst. This lies between, and the cells so far set its scale. */
const effortOf = ({ clients }: SweepSetting): number => clients + 1;

/** Gives a line for each cell as it ends, with the time left. `todo` is in the order in which they run. */
export function createProgress(
  todo: readonly SweepSetting[],
  keptCells: number,
): (cell: SweepCell, tookS: number) => string {
  const spentByApp = new Map<string, { seconds: number; effort: number }>();
  let done = 0;
  return (cell, tookS) => {
    const before = spentByApp.get(cell.app) ?? { seconds: 0, effort: 0 };
    const spent = { seconds: before.seconds + tookS, effort: before.effort + effortOf(cell) };
    spentByApp.set(cell.app, spent);
    done += 1;
    let leftS = 0;
    for (const setting of todo.slice(done)) {
      const { seconds, effort } = spentByApp.get(setting.app) ?? spent;
      leftS += (effortOf(setting) * seconds) / effort;
    }
    const runtimeS = sweepRuntimeS(cell);
    const outcome =
      runtimeS === undefined ? `failed, ${cell.failure}` : `${Number(runtimeS.toPrecision(4))} s`;
    const left = done < todo.length ? ` (about ${formatDuration(leftS)} left)` : '';
    return `[${keptCells + done}/${keptCells + todo.length}] ${cell.app}, ${cell.percent}%, N=${cell.clients}: ${outcome}${left}`;
  };
}
