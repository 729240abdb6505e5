import { fitPingpong, type PingpongParams, type PingpongResult, pingpongSizes } from '@gpuvitals/probes';
import { type Trial, toFourDigits } from './trial.ts';

export function pingpongResult({ state, peer, random }: Trial, params: PingpongParams): PingpongResult {
  const { sizes, buffers, passes, roundTrips } = params;
  const { onNode, betweenNodes } = state.story.scenario.mpi;
  const line = peer ? betweenNodes : onNode;
  const slowdown = peer ? Math.max(state.networkSlowdown, peer.networkSlowdown) : 1;
  const latencyUs = random.around(line.latencyUs, 0.012) * slowdown;
  const usPerByte = slowdown / (1000 * random.around(line.bandwidthGBps, 0.008));
  const times = Array.from({ length: passes }, () =>
    pingpongSizes(sizes).map((bytes) => ({
      bytes,
      timeUs: toFourDigits(random.around(latencyUs + usPerByte * bytes, 0.012)),
    })),
  );
  return fitPingpong(times, { sizes, buffers, roundTrips, peer: peer?.story.name, badBytes: 0 });
}
