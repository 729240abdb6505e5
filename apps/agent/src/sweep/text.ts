import {
  mpsSweep,
  type SweepResult,
  sweepApps,
  sweepAxes,
  sweepGains,
  sweepRuntimeS,
} from '@gpuvitals/probes';

const COLUMN_WIDTH = 8;

/** The text of the shell script that this replaces, with its `nan` for a cell that has no time. */
function runtimeBlocks(result: SweepResult): string[] {
  const apps = sweepApps(result);
  return sweepAxes(result.cells).percents.map((percent) => {
    const block = result.cells.filter((cell) => cell.percent === percent);
    const rows = sweepAxes(block).clients.map((clients) => {
      const times = apps.map((app) => {
        const cell = block.find((each) => each.app === app && each.clients === clients);
        const runtimeS = cell && sweepRuntimeS(cell);
        return `${app}=${runtimeS === undefined ? 'nan' : Number(runtimeS.toPrecision(6))}`;
      });
      return [`N=${clients}`, ...times].join(' ');
    });
    return [`CUDA_MPS_ACTIVE_THREAD_PERCENTAGE = ${percent}`, ...rows].join('\n');
  });
}

function gainTable(result: SweepResult, app: string): string {
  const cells = sweepGains(result, app);
  const { percents, clients } = sweepAxes(cells);
  const gainAt = (percent: number, count: number): string => {
    const cell = cells.find((each) => each.percent === percent && each.clients === count);
    return cell?.failure === undefined ? (cell?.gain?.toFixed(2) ?? '-') : 'failed';
  };
  const rows = [
    ['copies', ...clients.map(String)],
    ...percents.map((percent) => [`${percent}%`, ...clients.map((count) => gainAt(percent, count))]),
  ];
  const lines = rows.map((row) => row.map((text) => text.padStart(COLUMN_WIDTH)).join(''));
  return [`Gain of ${app} over one copy at 100%`, ...lines].join('\n');
}

export function renderSweep(result: SweepResult): string {
  const tables = sweepApps(result).map((app) => gainTable(result, app));
  return [...runtimeBlocks(result), ...tables, mpsSweep.notes?.(result).join('\n')].join('\n\n');
}
