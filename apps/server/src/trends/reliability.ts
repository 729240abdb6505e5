import { availabilityOf, repeatOffenders } from '@gpuvitals/analysis';
import { DAY_MS, type Reliability, type TimeRange } from '@gpuvitals/protocol';
import { SILENCE_SOURCE } from '../link/problems.ts';
import type { Needs } from '../services.ts';

const MOST_POINTS = 120;

const FIRST_RUNS = `SELECT name, (SELECT unixepoch(min(time)) * 1000.0 FROM Run WHERE node = name) AS sinceMs FROM Node`;

/** Real nodes only, where there are any. */
export async function readReliability(
  { db, nodes, findings }: Needs<'nodes' | 'findings'>,
  asked: TimeRange,
): Promise<Reliability> {
  const range = { fromMs: asked.fromMs, toMs: Math.min(asked.toMs, Date.now()) };
  const simulated = nodes.all().length > 0 && nodes.all().every((node) => node.simulated);
  const inRange = (await findings.list(range)).filter((finding) => finding.simulated === simulated);
  const firstRuns = await db.read.$queryRawUnsafe<{ name: string; sinceMs: number | null }[]>(FIRST_RUNS);
  const knownSinceMs = new Map(
    firstRuns.flatMap(({ name, sinceMs }) =>
      sinceMs !== null && nodes.find(name)?.simulated === simulated ? [[name, Number(sinceMs)] as const] : [],
    ),
  );
  const outages = inRange.filter(({ verdict, source }) => verdict === 'fail' || source === SILENCE_SOURCE);
  const days = (range.toMs - range.fromMs) / DAY_MS;
  const stepMs = days <= 2 ? DAY_MS / 24 : DAY_MS * Math.ceil(days / MOST_POINTS);
  return {
    ...availabilityOf(knownSinceMs, outages, range, stepMs),
    simulated,
    offenders: repeatOffenders(inRange, range),
  };
}
