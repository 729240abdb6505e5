import { fleetFindings, subjectOf } from '@gpuvitals/analysis';
import { METRICS } from '@gpuvitals/probes';
import {
  type Band,
  chunksOf,
  createQueue,
  type Finding,
  groupBy,
  type Labels,
  type ReportFinding,
} from '@gpuvitals/protocol';
import type { Statement } from '../findings/changes.ts';
import type { Needs } from '../services.ts';
import { createHistoryThread } from './history-thread.ts';
import type { PassResult, ProbeTopic, TopicResult } from './pass.ts';
import { askForReruns } from './reruns.ts';

export interface Judging {
  /** Resolves once every run stored so far is judged: its verdict is final, and its findings are open. */
  catchUp(): Promise<void>;
  /** Judges everything anew, as after a change of baseline. */
  startOver(): Promise<void>;
  bandOf(series: { node: string; metric: string; labels: Labels }): Band | undefined;
}

const SOURCE = 'judging';
const CHECK_INTERVAL_MS = 1000;
/** After a pass it rests this many times as long, so a backlog never takes more than a part of a core. */
const REST_FACTOR = 3;
const VERDICTS_PER_WRITE = 2000;

const STATE_METRICS = METRICS.filter(({ role }) => role === 'state').map(({ id }) => id);

const SET_VERDICTS = `UPDATE Run SET verdict = value ->> 'verdict' FROM json_each(?) WHERE seq = value ->> 'seq'`;

export function createJudging(services: Needs<'nodes' | 'findings' | 'presentRuns' | 'rechecks'>): Judging {
  const { config, log, db, events, lifecycle, nodes, findings, presentRuns } = services;
  const queue = createQueue();
  // Added first, so it runs after the thread has given up the pass that is under way.
  lifecycle.onClose(() => queue.add(async () => undefined));
  const ask = createHistoryThread(services);
  const bySubject = new Map<string, Pick<TopicResult, 'losses' | 'bands'>>();
  let afterSeq = 0;
  let known: ProbeTopic[] = [];
  let restUntilMs = 0;

  async function saveVerdicts(verdicts: PassResult['verdicts']): Promise<void> {
    for (const some of chunksOf(verdicts, VERDICTS_PER_WRITE)) {
      await db.write((tx) => tx.$executeRawUnsafe(SET_VERDICTS, JSON.stringify(some)));
    }
    const changed = [...new Set(verdicts.map(({ node }) => node))];
    if (changed.length === 0) return;
    await presentRuns.refresh(changed);
    for (const node of changed) events.emit('changed', { topic: `node:${node}` });
    events.emit('changed', { topic: 'runs' });
  }

  /** A new finding opens at the time of its first slow run, which in a backlog may be weeks ago. */
  async function state(
    statement: Omit<Statement, 'source' | 'problems'>,
    problems: ReportFinding[],
  ): Promise<void> {
    const open = findings.open(statement.node).filter(({ source }) => source === SOURCE);
    for (const problem of problems) {
      if (
        !problem.time ||
        open.some(({ gpu, subject }) => gpu === problem.gpu && subject === problem.subject)
      )
        continue;
      await findings.reconcile({
        ...statement,
        source: SOURCE,
        time: problem.time,
        problems: [problem],
        covers: () => false,
      });
    }
    await findings.reconcile({ ...statement, source: SOURCE, problems });
  }

  async function stateNodeFindings(topics: readonly TopicResult[]): Promise<void> {
    const subjects = new Set(topics.map(({ subject }) => subject));
    const covers = ({ subject = '' }: Finding): boolean => subjects.has(subject);
    const slow = groupBy(
      topics.flatMap((topic) => topic.findings),
      ({ node }) => node,
    );
    const hadFindings = findings.open().filter(({ source }) => source === SOURCE);
    for (const node of new Set([...slow.keys(), ...hadFindings.map((finding) => finding.node)])) {
      if (node === null) continue;
      const time = Math.min(Date.now(), presentRuns.stateOf(node)?.newestMs ?? Infinity);
      const simulated = nodes.find(node)?.simulated;
      await state({ node, time, simulated, covers }, slow.get(node) ?? []);
    }
  }

  async function stateFleetFindings(): Promise<void> {
    const losses = [...bySubject.values()].flatMap((topic) => topic.losses);
    for (const simulated of [false, true]) {
      const problems = fleetFindings(losses.filter((loss) => loss.simulated === simulated));
      const covers = (finding: Finding): boolean => finding.simulated === simulated;
      await state({ node: null, time: Date.now(), simulated, covers }, problems);
    }
  }

  async function judgeNewRuns(): Promise<void> {
    const where = { runSeq: { gt: afterSeq }, metric: { notIn: STATE_METRICS } };
    if (
      !(await db.read.measurement.findFirst({ where, select: { runSeq: true }, orderBy: { runSeq: 'asc' } }))
    )
      return;

    const { profiles, judging, health } = config;
    const pass = await ask('judgeSince', { settings: { profiles, judging, health }, afterSeq, known });
    for (const { subject, losses, bands } of pass.topics) bySubject.set(subject, { losses, bands });
    await stateNodeFindings(pass.topics);
    await stateFleetFindings();
    await saveVerdicts(pass.verdicts);
    ({ lastSeq: afterSeq, known } = pass);

    events.emit('changed', { topic: 'judging' });
    await askForReruns(services, pass.undecided);
  }

  const catchUp = (): Promise<void> => queue.add(judgeNewRuns);

  async function judgeAndRest(): Promise<void> {
    const startedMs = Date.now();
    restUntilMs = Infinity;
    await catchUp().catch(
      (error) => error.name === 'AbortError' || log.error({ err: error }, 'Judging failed'),
    );
    restUntilMs = Date.now() + REST_FACTOR * (Date.now() - startedMs);
  }
  // Not awaited: in a large fleet a pass takes minutes, and must not hold up a shutdown.
  lifecycle.every(CHECK_INTERVAL_MS, 'Judging', () => {
    if (Date.now() >= restUntilMs) void judgeAndRest();
  });

  return {
    catchUp,
    startOver: () =>
      queue.add(() => {
        afterSeq = 0;
        return judgeNewRuns();
      }),
    bandOf: (series) => bySubject.get(subjectOf(series))?.bands.get(series.node),
  };
}
