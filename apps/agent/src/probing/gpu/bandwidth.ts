import { type BandwidthResult, bandwidth } from '@gpuvitals/probes';
import { defineRunner, type ProbeContext, probedGpu, type TargetGpu } from '../runner.ts';
import { callerFor, measureEachGpu } from './each-gpu.ts';

const MIB = 2 ** 20;

/** A pair at a time, so that no two copies share a link. */
async function measurePairs(
  context: ProbeContext,
  gpus: readonly TargetGpu[],
  sizeBytes: number,
): Promise<BandwidthResult['pairs']> {
  const pairs: BandwidthResult['pairs'] = [];
  if (gpus.length < 2) return pairs;
  const call = await callerFor(context, gpus);
  for (const from of gpus) {
    for (const to of gpus.filter((gpu) => gpu !== from)) {
      const options = { from: from.uuid, to: to.uuid, sizeBytes, plant: context.plantErrors };
      try {
        pairs.push({ from: probedGpu(from), to: probedGpu(to), ...(await call('copyToPeer', options)) });
      } catch (error) {
        // The time may have gone on another GPU, so these two are not to blame.
        context.fellShort(error, context.signal.aborted ? [] : [from, to]);
      }
    }
  }
  return pairs;
}

export const bandwidthRunner = defineRunner(bandwidth, {
  async run(context) {
    const { params, plantErrors: plant } = context;
    const { gpus, result } = await measureEachGpu(context, async ({ call, inTurn }) => ({
      ...(await inTurn(() => call('copyWithHost', { sizeBytes: params.hostMiB * MIB, plant }))),
      device: await call('runTriad', { sizeBytes: params.deviceMiB * MIB, plant }),
    }));
    const pairs = params.pairs ? await measurePairs(context, gpus, params.peerMiB * MIB) : [];
    return { gpus, result: result && { ...result, pairs } };
  },
});
