import { gpuOf, minutesAgo, runRecord } from './records.ts';

export const NODES = Array.from({ length: 8 }, (_, position) => `n${position}`);

/** A run in which four GPUs copy from the host at 25 GB/s times `speed(gpu)`. */
export function bandwidthRun(node: string, { speed = (_gpu: number): number => 1, ...fields } = {}) {
  const gpus = [0, 1, 2, 3].map((index) => gpuOf(node, index));
  const measurements = gpus.map(({ index, uuid, model }) => ({
    gpu: index,
    uuid,
    model,
    metric: 'bandwidth.h2d',
    value: 25 * speed(index),
    unit: 'GB/s',
    labels: {},
  }));
  return runRecord(node, { probe: 'bandwidth', gpus, measurements, ...fields });
}

/** A run a day on each node, up to an hour ago. */
export function bandwidthHistory({
  days,
  speed = (_at): number => 1,
  setup = (_day: number): object => ({}),
}) {
  return Array.from({ length: days }, (_, day) =>
    NODES.map((node) =>
      bandwidthRun(node, {
        time: minutesAgo(60 + (days - 1 - day) * 1440),
        speed: (gpu) => speed({ node, gpu, day }),
        setup: setup(day),
      }),
    ),
  ).flat();
}
