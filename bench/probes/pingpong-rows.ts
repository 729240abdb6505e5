import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mpiPingpong, type TimedSize } from '@gpuvitals/probes';
import { median } from 'simple-statistics';
import { figure, percent, type Row, repeat, timeCheck, timeProgram } from './row.ts';

const MOST_BYTES = 2 ** 20;
const SHOWN_BYTES = [8, 1024, 32_768, MOST_BYTES];
const TOLERANCE = 0.05;

/** With the same round trips as ours, and on the first two cores, as our ranks are. */
function runNetpipe(program: string, launcher: string): TimedSize[] {
  const folder = mkdtempSync(join(tmpdir(), 'netpipe-'));
  try {
    const options = ['-u', String(MOST_BYTES), '-p', '0', '-n', '100'];
    timeProgram(launcher, ['--bind-to', 'core', '-n', '2', program, ...options], { cwd: folder });
    const lines = readFileSync(join(folder, 'np.out'), 'utf8').trim().split('\n');
    return lines.map((line) => {
      // Its column of seconds has too few digits, and its megabit is 2^20 bits.
      const [bytes = 0, megabitsPerS = 0] = line.trim().split(/\s+/).map(Number);
      return { bytes, timeUs: ((8 * bytes) / (megabitsPerS * 2 ** 20)) * 1e6 };
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function runOurs(launcher: string): TimedSize[] {
  const params = JSON.stringify({ 'mpi-pingpong': { sizes: 'full', passes: 1 } });
  const env = { ...process.env, GPUVITALS_MPI_LAUNCHER: launcher };
  const [run] = timeCheck(['mpi-pingpong', '--params', params], env).report.runs;
  return mpiPingpong.result.parse(run?.result).passes.flatMap(({ points }) => points);
}

function medianUs(points: readonly TimedSize[], bytes: number): number {
  return median(points.filter((point) => point.bytes === bytes).map(({ timeUs }) => timeUs));
}

/** The runs alternate, since a machine's speed between two cores drifts. */
export function netpipeRows(program: string, runs: number): Row[] {
  const launcher = process.env.GPUVITALS_MPI_LAUNCHER ?? 'mpiexec.mpich';
  const pairs = repeat(runs, () => ({ ours: runOurs(launcher), peer: runNetpipe(program, launcher) }));
  const ours = pairs.flatMap((pair) => pair.ours);
  const peer = pairs.flatMap((pair) => pair.peer);
  const ratioAt = (bytes: number): number => medianUs(ours, bytes) / medianUs(peer, bytes);
  const ratios = [...new Set(peer.map(({ bytes }) => bytes))].map(ratioAt);
  const isClose = (ratio: number): boolean => Math.abs(ratio - 1) <= TOLERANCE;
  return [
    ...SHOWN_BYTES.map((bytes) => ({
      measure: `ping-pong, ${bytes} bytes`,
      ours: figure(medianUs(ours, bytes), 'µs'),
      peer: `NetPIPE ${figure(medianUs(peer, bytes), 'µs')}`,
      result: percent(ratioAt(bytes)),
      target: 'within 5%',
      met: isClose(ratioAt(bytes)),
    })),
    {
      measure: `ping-pong, all ${ratios.length} sizes to 1 MiB`,
      ours: `${ratios.filter(isClose).length} within 5%`,
      peer: 'NetPIPE',
      result: `median ${percent(median(ratios))}, from ${percent(Math.min(...ratios))} to ${percent(Math.max(...ratios))}`,
      target: 'each within 5%',
      met: ratios.every(isClose),
    },
  ];
}
