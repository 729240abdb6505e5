import { SUITES } from '@gpuvitals/probes';
import {
  type Coverage,
  type Finding,
  type GpuSummary,
  type ProbedGpu,
  type Problem,
  type TimeRange,
  type Verdict,
  worstVerdict,
} from '@gpuvitals/protocol';
import { formatMinute, formatPercent } from '../judging/wording.ts';
import { coverageOf, isSameGpu, type JudgedRun } from './coverage.ts';

export const SILENT_CODE = 'agent.silent';

/** A finding with no times is open throughout. */
type TimedProblem = Problem & Partial<Pick<Finding, 'openedAt' | 'closedAt'>>;

/** What is known of one node. */
export interface HealthEvidence {
  /** The GPUs that the health rules were reading. Empty where there was no reading. */
  readGpus: readonly ProbedGpu[];
  /** The runs that speak for the time in question, oldest first. */
  runs: readonly JudgedRun[];
  /** Its newest results lie where they are expected, though nothing was there to compare with when they came. */
  isSpeedAsExpected?: boolean;
  findings: readonly TimedProblem[];
  /** For a range: what the readings of that time show. */
  watch?: ReadingsInRange;
}

interface ReadingsInRange {
  /** By GPU index, the share of the readings in which heat or the hardware held its clocks down. */
  slowed: readonly { index: number | null; uuid?: string; share: number }[];
  /** The node's readings had stopped at this time, before the end of the range. */
  silentSinceMs?: number;
  /** The node is read by an agent, but no reading of this time is kept. */
  isUnread: boolean;
}

export interface NodeHealth {
  verdict: Verdict;
  gpus: GpuSummary[];
  coverage: Coverage;
  /** The stretches of time in which it had a failure open, or was silent. */
  outages: TimeRange[];
  /** For a range: what the verdict rests on beside the findings, a sentence each. */
  details: string[];
}

function spanOf({ openedAt, closedAt }: TimedProblem): TimeRange {
  return {
    fromMs: openedAt ? Date.parse(openedAt) : -Infinity,
    toMs: closedAt ? Date.parse(closedAt) : Infinity,
  };
}

/** The stretches of time in which at least one of the findings was open. */
export function episodesOf(findings: readonly TimedProblem[]): TimeRange[] {
  const episodes: TimeRange[] = [];
  for (const span of findings.map(spanOf).sort((a, b) => a.fromMs - b.fromMs)) {
    const last = episodes.at(-1);
    if (last && span.fromMs <= last.toMs) last.toMs = Math.max(last.toMs, span.toMs);
    else episodes.push(span);
  }
  return episodes;
}

/** For each index, the GPU that the newest run found there. */
function probedGpus(runs: readonly JudgedRun[]): ProbedGpu[] {
  return [...new Map(runs.flatMap(({ gpus }) => gpus).map((gpu) => [gpu.index ?? gpu.uuid, gpu])).values()];
}

interface Sign extends Pick<Problem, 'gpu' | 'uuid' | 'message'> {
  verdict: Verdict;
}

/** What no finding of that time may tell of: its evidence may have come late, when the trouble was already over. */
function signsDuring({ runs, watch }: HealthEvidence): Sign[] {
  const { slowed = [], silentSinceMs, isUnread } = watch ?? {};
  const signs = runs
    .filter(({ verdict }) => verdict === 'warn' || verdict === 'fail')
    .map(({ probe, time, verdict, reasons: [why = ''] = [] }): Sign => {
      const message = `${probe} ${verdict === 'fail' ? 'failed' : 'gave a warning'} at ${formatMinute(Date.parse(time))}. ${why}`;
      return { gpu: null, verdict, message: message.trim() };
    });
  for (const { index: gpu, uuid, share } of slowed.filter((each) => each.share > 0)) {
    const message = `GPU ${gpu ?? uuid} was throttled by heat or the hardware in ${formatPercent(share)} of its readings.`;
    signs.push({ gpu, uuid, verdict: 'warn', message });
  }
  if (silentSinceMs !== undefined) {
    signs.push({
      gpu: null,
      verdict: 'warn',
      message: `The node has sent no reading since ${formatMinute(silentSinceMs)}.`,
    });
  } else if (isUnread) {
    signs.push({
      gpu: null,
      verdict: 'unrated',
      message: 'No reading of this time is stored, so nothing shows how the node ran.',
    });
  }
  return signs;
}

/** The one answer to "how is this node?": at the end of the evidence or, with `range`, at its worst in that time. */
export function nodeHealth(evidence: HealthEvidence, range?: TimeRange): NodeHealth {
  const { readGpus, runs, isSpeedAsExpected = false } = evidence;
  const open = evidence.findings.filter((finding) => {
    const { fromMs, toMs } = spanOf(finding);
    return range ? fromMs <= range.toMs && toMs >= range.fromMs : toMs === Infinity;
  });
  // Silence now is a matter of freshness, which is kept apart. In a past range it is a gap in the evidence.
  const signs = range ? signsDuring(evidence) : [];
  const counted: Sign[] = range ? [...open, ...signs] : open.filter(({ code }) => code !== SILENT_CODE);
  const passed = (evidence.watch?.isUnread ? [] : runs).filter(
    ({ verdict, outcome }) => verdict === 'pass' || (isSpeedAsExpected && outcome === 'done'),
  );
  const wasRead = readGpus.length > 0;
  const known = wasRead ? readGpus : probedGpus(runs);

  const gpus = known.map(({ index, uuid, model }): GpuSummary => {
    const gpu = { index, uuid };
    const hasEvidence = wasRead || passed.some((run) => run.gpus.some((each) => isSameGpu(each, gpu)));
    const own = counted.filter((finding) => isSameGpu({ index: finding.gpu, uuid: finding.uuid }, gpu));
    return {
      index,
      uuid,
      model,
      verdict: worstVerdict([hasEvidence ? 'pass' : 'unrated', ...own.map((each) => each.verdict)]),
    };
  });
  return {
    verdict: worstVerdict([
      wasRead || passed.length > 0 ? 'pass' : 'unrated',
      ...counted.map((each) => each.verdict),
    ]),
    gpus: gpus.sort((a, b) => (a.index ?? Infinity) - (b.index ?? Infinity)),
    // The list of thousands of nodes needs none.
    get coverage(): Coverage {
      return coverageOf(runs, SUITES.standard ?? [], known);
    },
    details: signs.map(({ message }) => message),
    outages: episodesOf(open.filter(({ verdict, code }) => verdict === 'fail' || code === SILENT_CODE)),
  };
}
