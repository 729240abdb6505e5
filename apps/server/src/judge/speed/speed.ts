import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  type Assessment,
  assess,
  bandOf,
  describeFleetLosses,
  type FleetLoss,
  type FleetModel,
  needsRerun,
  type ResultRating,
  rate,
  rateSamples,
  subjectOf,
} from '@gpuvitals/analysis';
import { chunksOf, groupBy } from '@gpuvitals/common';
import { type Band, HOUR_MS, type Labels } from '@gpuvitals/protocol';
import type { Needs } from '../../base/core/core.ts';
import type { Findings } from '../../store/findings/store.ts';
import type { Nodes } from '../../store/nodes/store.ts';
import type { MeasurementRow } from '../../store/runs/rows.ts';
import { ownLabelsColumn } from '../../store/runs/save.ts';
import { measuredNodes, speedSubjects } from './peers.ts';
import type { StoredSample, Subject } from './samples.ts';
import { stateFleetFindings, stateSlowFindings } from './slow-findings.ts';
import { createWindowReader, type WindowReader } from './window.ts';

/**
 * Judges speed. A result is set against its node's own window and a small model of its fleet. A review learns
 * that model anew, and judges the nodes that it read. Its caller runs one of its methods at a time.
 */
export interface Speed {
  /** Rates new results of one subject, by their ids, and makes their nodes' findings agree. */
  judge(
    subject: Subject,
    fresh: readonly MeasurementRow[],
    read: WindowReader,
  ): Promise<Map<number, ResultRating>>;
  newReader(): WindowReader;
  /** Has every node judged anew, as after a change of baseline or settings. `reviewNext` does the work. */
  startOver(): void;
  /** Does one bounded piece of the reviewing that is due. False when there was none. */
  reviewNext(): Promise<boolean>;
  /** The runs, by `seq`, that a rerun would confirm or clear, found since the last call. */
  takeUndecided(): number[];
  isAsExpected(node: string): boolean;
  /** Where a node's results are expected now. It holds the bands of all its GPUs. */
  bandOf(series: { node: string; metric: string; labels: Labels }): Band | undefined;
}

interface Fleet {
  subject: Subject;
  model: FleetModel;
  losses: FleetLoss[];
  nodes: number;
  reviewedMs: number;
  /** Results of a node that have been judged since the review, and when the last of them was. */
  heard: number;
  heardMs: number;
}

/** In a smaller fleet one node moves the model, and a review is cheap. */
const SMALL_FLEET = 16;
/** Fewer new results than this cannot have moved a larger fleet's medians. */
const RESULTS_THAT_MATTER = 4;
/** When this share of the fleet has reported and then no more comes, a campaign has probably ended. */
const BURST = { share: 0.5, quietMs: 2000 };
const NODES_PER_TURN = 8;

const nameOf = ({ metric, labels }: Subject): string => subjectOf({ metric, labels: JSON.parse(labels) });

function isReviewDue({ heard, heardMs, nodes, reviewedMs }: Fleet): boolean {
  if (heard === 0) return false;
  const hasBurstEnded = heard > BURST.share * nodes && Date.now() - heardMs > BURST.quietMs;
  return heard >= nodes || hasBurstEnded || Date.now() - reviewedMs > HOUR_MS;
}

export function createSpeed(services: Needs<{ nodes: Nodes; findings: Findings }>): Speed {
  const { config, db, events, findings } = services;
  const newReader = (): WindowReader => createWindowReader(db.sqlite, config.judging.settleDays);
  const fleets = new Map<string, Fleet>();
  const undecided = new Set<number>();
  /** By subject, the nodes with a GPU whose newest result lies where it is expected. */
  const asExpected = new Map<string, Set<string>>();
  const isAsExpected = (node: string): boolean => [...asExpected.values()].some((nodes) => nodes.has(node));
  let unreviewed: Subject[] = [];
  /** After those reviews: by node, the subjects whose review did not read it. */
  const unread = new Map<string, Subject[]>();

  async function readWindows(
    subject: Subject,
    nodes: readonly string[],
    read: WindowReader,
    fresh?: Map<string, MeasurementRow[]>,
  ): Promise<StoredSample[]> {
    // A GPU that has moved brings its first results into the windows of two nodes.
    const samples = new Map<number, StoredSample>();
    for (const some of chunksOf(nodes, NODES_PER_TURN)) {
      for (const node of some)
        for (const sample of read(subject, node, fresh?.get(node))) samples.set(sample.id, sample);
      await nextTurn();
    }
    return [...samples.values()];
  }

  async function adopt(subject: Subject, nodes: readonly string[], assessment: Assessment): Promise<void> {
    const passing = new Set<string>();
    for (const assessed of assessment.series) {
      const { node, run } = assessed.series.latest;
      if (needsRerun(assessed)) undecided.add(Number(run));
      if (!assessed.series.isReplaced && rate(assessed)?.grade === 'pass') passing.add(node);
    }
    const held = asExpected.get(nameOf(subject)) ?? new Set();
    asExpected.set(nameOf(subject), held);
    for (const node of nodes.filter((each) => held.has(each) !== passing.has(each))) {
      held[passing.has(node) ? 'add' : 'delete'](node);
      events.emit('nodeChanged', { node });
    }
    await stateSlowFindings(services, nameOf(subject), nodes, assessment);
  }

  /** Gives the sampled nodes' assessment, and the nodes that were not among them. */
  async function review(
    subject: Subject,
    read: WindowReader,
    fresh?: Map<string, MeasurementRow[]>,
  ): Promise<{ learnt: Assessment; others: string[] }> {
    const { all, sampled } = measuredNodes(services, subject);
    const learnt = assess(await readWindows(subject, sampled, read, fresh), config);
    const losses = describeFleetLosses(learnt);
    const nowMs = Date.now();
    fleets.set(nameOf(subject), {
      subject,
      model: learnt.model,
      losses,
      nodes: all.length,
      reviewedMs: nowMs,
      heard: 0,
      heardMs: nowMs,
    });
    await adopt(subject, sampled, learnt);
    // Until every subject has been reviewed, a loss that is missing may only be unread.
    if (unreviewed.length === 0)
      await stateFleetFindings(
        services,
        [...fleets.values()].flatMap((each) => each.losses),
      );
    events.emit('changed', { topic: 'judging' });
    const isSampled = new Set(sampled);
    return { learnt, others: all.filter((node) => !isSampled.has(node)) };
  }

  function accusesAnew(subject: Subject, { series }: Assessment): boolean {
    const name = nameOf(subject);
    return series.some((assessed) => {
      const { node, gpu } = assessed.series.latest;
      const grade = assessed.series.isReplaced ? undefined : rate(assessed)?.grade;
      if (grade === undefined || grade === 'pass') return false;
      return !findings
        .open(node)
        .some((open) => open.subject === name && open.gpu === gpu && open.verdict === grade);
    });
  }

  /** Undefined where the model is too old to be trusted with these results. */
  async function assessByModel(
    subject: Subject,
    fresh: Map<string, MeasurementRow[]>,
    read: WindowReader,
  ): Promise<Assessment | undefined> {
    const fleet = fleets.get(nameOf(subject));
    if (!fleet) return undefined;
    const earlier = fleet.heard;
    for (const rows of fresh.values()) fleet.heard += new Set(rows.map(({ runSeq }) => runSeq)).size;
    fleet.heardMs = Date.now();
    // A round's review is left to `reviewNext`, unless results come faster than that can follow.
    if (
      fleet.nodes < SMALL_FLEET ||
      fleet.heard > fleet.nodes + RESULTS_THAT_MATTER ||
      fresh.size >= fleet.nodes
    )
      return undefined;

    const assessment = assess(
      await readWindows(subject, [...fresh.keys()], read, fresh),
      config,
      fleet.model,
    );
    // The whole fleet may have moved, and then the fault is not this node's.
    const mayBeShared = earlier + fresh.size >= RESULTS_THAT_MATTER && accusesAnew(subject, assessment);
    return assessment.isModelIncomplete || mayBeShared ? undefined : assessment;
  }

  async function judgeByModel(
    subject: Subject,
    nodes: readonly string[],
    read: WindowReader,
    fresh?: Map<string, MeasurementRow[]>,
  ): Promise<Assessment> {
    const assessment = assess(
      await readWindows(subject, nodes, read, fresh),
      config,
      fleets.get(nameOf(subject))?.model,
    );
    await adopt(subject, nodes, assessment);
    return assessment;
  }

  /** All the subjects of a few nodes, since one run serves many subjects and is then read once. */
  async function judgeSomeUnread(): Promise<void> {
    const due: { node: string; subject: Subject }[] = [];
    let taken = 0;
    for (const [node, subjects] of unread) {
      if (taken++ === NODES_PER_TURN) break;
      unread.delete(node);
      due.push(...subjects.map((subject) => ({ node, subject })));
    }
    const read = newReader();
    for (const [subject, alike] of groupBy(due, (each) => each.subject))
      await judgeByModel(
        subject,
        alike.map(({ node }) => node),
        read,
      );
  }

  function startOver(): void {
    unreviewed = speedSubjects(services);
    unread.clear();
  }

  events.on('nodeRetired', ({ node }) => {
    for (const nodes of asExpected.values()) nodes.delete(node);
  });
  return {
    newReader,
    startOver,
    isAsExpected,

    async judge(subject, rows, read): Promise<Map<number, ResultRating>> {
      const fresh = groupBy(rows, ({ node }) => node);
      const quick = await assessByModel(subject, fresh, read);
      let series = quick?.series ?? [];
      if (quick) await adopt(subject, [...fresh.keys()], quick);
      else {
        const { learnt, others } = await review(subject, read, fresh);
        const rest = await judgeByModel(
          subject,
          others.filter((node) => fresh.has(node)),
          read,
          fresh,
        );
        series = [...learnt.series, ...rest.series];
      }
      const ids = new Set(rows.map(({ id }) => id));
      const ratings = rateSamples({ series }, (sample) => ids.has((sample as StoredSample).id));
      return new Map([...ratings].map(([sample, rating]) => [(sample as StoredSample).id, rating]));
    },

    async reviewNext(): Promise<boolean> {
      const subject = unreviewed.shift();
      if (subject) {
        const { others } = await review(subject, newReader());
        for (const node of others) unread.set(node, [...(unread.get(node) ?? []), subject]);
      } else if (unread.size > 0) await judgeSomeUnread();
      else {
        const due = [...fleets.values()].find(isReviewDue);
        if (!due) return false;
        due.heard = 0;
        await review(due.subject, newReader());
      }
      return true;
    },

    takeUndecided(): number[] {
      const seqs = [...undecided];
      undecided.clear();
      return seqs;
    },

    bandOf({ node, metric, labels }): Band | undefined {
      const subject = { metric, labels: ownLabelsColumn(labels) };
      const fleet = fleets.get(nameOf(subject));
      if (!fleet) return undefined;
      const { series } = assess(newReader()(subject, node), config, fleet.model);
      const bands = series.flatMap((each) => (each.series.isReplaced ? [] : (bandOf(each) ?? [])));
      const [low, high] = [
        Math.min(...bands.map((band) => band.low)),
        Math.max(...bands.map((band) => band.high)),
      ];
      return bands[0] && { against: bands[0].against, low, high };
    },
  };
}
