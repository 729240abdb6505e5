import type { Report } from '@gpuvitals/protocol';

/** The lines of ReFrame's kernel latency test. It counts GPUs from 0 within the job. */
export function renderReframe({ runs, measurements }: Report): string {
  const lines = runs
    .filter(({ probe }) => probe === 'launch-latency')
    .flatMap(({ id, node }) => {
      const latencies = measurements.filter(({ run, metric }) => run === id && metric === 'launch.sync');
      if (latencies.length === 0) return [`[${node}] Could not find any gpu`];
      return [
        `[${node}] Found ${latencies.length} gpu(s)`,
        ...latencies.map(
          ({ value }, gpu) =>
            `[${node}] [gpu ${gpu}] Kernel launch latency: ${Number(value.toPrecision(6))} us`,
        ),
      ];
    });
  return lines.join('\n');
}
