import { type FindingKind, type Problem, probedGpuSchema } from '@gpuvitals/protocol';
import { z } from 'zod';
import { defineProbe, type MetricDefinition } from './definition.ts';
import { gpuName, gpuProblem } from './per-gpu.ts';

const COVERED: MetricDefinition = {
  id: 'affinity.covered',
  title: 'GPUs reached by threads',
  unit: 'ratio',
  worse: 'lower',
  role: 'state',
};

const MISPLACED: FindingKind = {
  code: 'affinity.misplaced',
  title: 'Work ran on the wrong GPU',
  meaning: "A thread's kernel did not run on the GPU that the thread was attached to.",
  action: 'Check CUDA_VISIBLE_DEVICES and any MPS daemon. If they are right, reload the driver.',
};
const WRONG_BINDING: FindingKind = {
  code: 'affinity.wrong-binding',
  title: 'A job is bound to CPUs far from its GPU',
  meaning: "None of the CPUs that the process may use is in the GPU's NUMA domain, which slows its copies.",
  action: "Bind the process to the GPU's own CPUs.",
};

export const AFFINITY_BEHAVIOURS = {
  default: 'A new thread gets the first GPU',
  reattach: 'A thread moves to each GPU and back',
  other: 'One thread attaches another',
  inherit: "A child runs on its parent's GPU",
  spread: 'Unattached threads cover all GPUs',
} as const;
export type AffinityBehaviour = keyof typeof AFFINITY_BEHAVIOURS;

const gpuSchema = z.object({
  gpu: probedGpuSchema,
  /** Its number in this process, after CUDA_VISIBLE_DEVICES. */
  ordinal: z.int().min(0),
  /** Null where the machine does not say. */
  numaNode: z.int().min(0).nullable(),
  /** The CPUs beside it, as a list such as `48-63,112-127`. */
  cpus: z.string().nullable(),
  /** Where the CPUs that the process may use lie: all beside it, some, or none. */
  binding: z.enum(['local', 'mixed', 'remote', 'unknown']),
  /** What to put before a command to run it on this GPU and its CPUs. */
  command: z.string(),
});

const resultSchema = z.object({
  visibleDevices: z.string().nullable(),
  allowedCpus: z.string(),
  /** The agent or a recheck ran it, so its CPUs are not a user's choice and raise no warning. */
  unattended: z.boolean().optional(),
  gpus: z.array(gpuSchema),
  /** One for each kernel run. `ranOn` is the UUID of the GPU whose memory it wrote, or null if none. */
  proofs: z.array(
    z.object({
      behaviour: z.enum(Object.keys(AFFINITY_BEHAVIOURS) as AffinityBehaviour[]),
      attachedTo: z.string(),
      ranOn: z.string().nullable(),
    }),
  ),
});
export type AffinityResult = z.infer<typeof resultSchema>;

function isReached({ proofs }: AffinityResult, uuid: string | undefined): boolean {
  return proofs.some(({ behaviour, ranOn }) => behaviour === 'spread' && ranOn === uuid);
}

function misplacements(result: AffinityResult): Problem[] {
  return result.gpus.flatMap(({ gpu }) => {
    const evidence = result.proofs
      .filter(({ attachedTo, ranOn }) => attachedTo === gpu.uuid && ranOn !== attachedTo)
      .map(({ behaviour, ranOn }) => `${AFFINITY_BEHAVIOURS[behaviour]}: ran on ${ranOn ?? 'no GPU'}`);
    if (evidence.length === 0 && isReached(result, gpu.uuid)) return [];
    const message = `Threads meant for ${gpuName(gpu)} did not run on it.`;
    return [gpuProblem(gpu, MISPLACED, { verdict: 'fail', message, evidence: [...new Set(evidence)] })];
  });
}

function wrongBindings({ gpus, allowedCpus, unattended }: AffinityResult): Problem[] {
  if (unattended) return [];
  return gpus
    .filter(({ binding }) => binding === 'remote')
    .map(({ gpu, cpus, command }) =>
      gpuProblem(gpu, WRONG_BINDING, {
        verdict: 'warn',
        message: `The process is bound to CPUs ${allowedCpus}, but ${gpuName(gpu)} sits beside CPUs ${cpus}.`,
        action: `Start it with: ${command}`,
      }),
    );
}

export const affinity = defineProbe({
  id: 'affinity',
  title: 'Affinity',
  summary:
    "Attaches threads to GPUs, proves by a kernel where each ran, and reports each GPU's CPUs and NUMA domain.",
  params: z.strictObject({
    threads: z
      .int()
      .min(1)
      .max(256)
      .default(10)
      .describe('Threads to spread over the GPUs; at least one each.'),
  }),
  result: resultSchema,
  metrics: [COVERED],
  findings: [MISPLACED, WRONG_BINDING],
  measurements: (result) => {
    const reached = result.gpus.filter(({ gpu }) => isReached(result, gpu.uuid));
    const value = reached.length / result.gpus.length;
    return [{ gpu: null, metric: COVERED.id, value, unit: COVERED.unit, labels: {} }];
  },
  problems: (result) => [...misplacements(result), ...wrongBindings(result)],
  notes: ({ gpus }) =>
    gpus.map(({ gpu, numaNode, cpus, command }) => {
      const place = `NUMA domain ${numaNode ?? 'unknown'}, CPUs ${cpus ?? 'unknown'}`;
      return `${gpuName(gpu)}: ${place}. Bind with: ${command}`;
    }),
});
