// Measures the probes beside the best-known tools, on one GPU, and prints a Markdown table.
// See docs/benchmarks/probes.md.
import { cpus } from 'node:os';
import { Command } from 'commander';
import { babelstreamRows, cublasRows, nvbandwidthRows, quickRows, reframeRows } from './gpu-rows.ts';
import { mpstestRows } from './mps-rows.ts';
import { netpipeRows } from './pingpong-rows.ts';
import { type Row, repeat, timeCheck } from './row.ts';

const command = new Command('bench:probes')
  .description("Each option is the path of a peer. A peer's rows are left out without it.")
  .option('--nvbandwidth <program>')
  .option('--babelstream <program>', 'its CUDA build')
  .option('--cublas <program>', 'bench/probes/cublas-rates.cu, built')
  .option('--reframe <program>', 'the kernel latency test, built with SYNCKERNEL=1')
  .option('--mpstest <folder>', 'its checkout, with comp_kernel.exe built')
  .option('--netpipe <program>', 'built for MPICH, or for the MPI of GPUVITALS_MPI_LAUNCHER')
  .option('--runs <count>', 'runs of each timed command', '20')
  .parse();
const { runs: runsText, ...paths } = command.opts<Record<string, string | undefined>>();
const runs = Number(runsText);
if (!Number.isInteger(runs) || runs < 2) command.error('--runs takes a whole number, 2 or more');

// The peers would use every GPU, and in their own order.
const [run] = timeCheck(['launch-latency']).report.runs;
const [gpu] = run?.gpus ?? [];
process.env.CUDA_VISIBLE_DEVICES = gpu?.uuid;

const quick = repeat(runs, () => timeCheck(['quick']));
const PEERS: Record<string, (path: string) => Row[] | Promise<Row[]>> = {
  nvbandwidth: (path) => nvbandwidthRows(path, runs),
  babelstream: (path) => babelstreamRows(path, quick),
  cublas: (path) => cublasRows(path, quick),
  reframe: (path) => reframeRows(path, runs),
  mpstest: (path) => mpstestRows(path, runs),
  netpipe: (path) => netpipeRows(path, runs),
};

function print(rows: readonly Row[]): void {
  for (const { measure, ours, peer, result, target, met } of rows) {
    console.log(`| ${[measure, ours, peer, result, target, met ? 'met' : '**missed**'].join(' | ')} |`);
  }
}

console.log(
  `${gpu?.model}, driver ${run?.setup.driver}; ${cpus().length} × ${cpus()[0]?.model}; Node.js ${process.version}\n`,
);
console.log('| | gpuvitals | peer | result | target | |\n| --- | --- | --- | --- | --- | --- |');
print(quickRows(quick));
for (const [name, measure] of Object.entries(PEERS)) {
  const path = paths[name];
  try {
    if (path) print(await measure(path));
    else console.error(`Not measured: no --${name}`);
  } catch (error) {
    console.error(`Not measured beside ${name}:`, error);
    process.exitCode = 1;
  }
}
