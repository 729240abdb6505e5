import { expandProbes } from '@gpuvitals/probes';
import {
  createQueue,
  InputError,
  type ReturnAttempt,
  type ReturnRequest,
  UNFINISHED_STATES,
} from '@gpuvitals/protocol';
import { coalesce } from '../core/coalesce.ts';
import type { Transaction } from '../database/database.ts';
import type { ReturnAttempt as AttemptRow } from '../generated/client.ts';
import { HttpError } from '../http/errors.ts';
import { checkResultOf, unconfirmedRuns } from '../rechecks/outcome.ts';
import { MPI_PROBE } from '../rechecks/route.ts';
import type { Needs } from '../services.ts';
import type { Outages } from './outages.ts';

export interface Returns {
  /** Starts the suite. The node goes back by itself once that has passed. */
  request(node: string, request: ReturnRequest, by: string): Promise<void>;
  last(node: string): Promise<ReturnAttempt | null>;
}

type Ending = Pick<ReturnAttempt, 'state' | 'detail'>;

export function createReturns(
  services: Needs<'audit' | 'findings' | 'judging' | 'rechecks' | 'runs' | 'scheduling'>,
  outages: Outages,
): Returns {
  const { config, db, events, audit, findings, judging, rechecks, runs, scheduling } = services;
  const { returnSuite, kind, pbs } = config.scheduler;
  const requests = createQueue();

  // A probe that can never run on an offline node would keep every node out.
  const leftOut = config.mpi.onlyInJobs && !(kind === 'pbs' && pbs.forceRunOffline) ? MPI_PROBE : undefined;
  const usualProbes = expandProbes([returnSuite]).filter((id) => id !== leftOut);

  async function decide({ recheck, node, by, despiteFindings }: AttemptRow): Promise<Ending> {
    await judging.catchUp();
    const answers = await runs.list({ recheck, node });
    const failing = findings.open(node).filter(({ verdict }) => verdict === 'fail');
    const unconfirmed = await unconfirmedRuns(services, answers);
    const { result, details } = checkResultOf(answers, despiteFindings ? [] : failing, unconfirmed);
    if (result !== 'pass' && result !== 'unrated')
      return { state: 'kept-offline', detail: details.join('\n') };
    const probes = answers.map(({ probe }) => probe).sort();
    const overruled = failing.length > 0 ? `, despite ${failing.map(({ code }) => code).join(', ')}` : '';
    const detail = `Nothing wrong in ${probes.join(', ')}${overruled}`;
    try {
      await outages.putBack(node, by, detail);
      return { state: 'returned', detail };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { state: 'kept-offline', detail: `It passed, but was not put back. ${error.message}` };
    }
  }

  /** Its suite has ended, no other probe of ours is on it, and the scheduler can be told. */
  async function isDue({ recheck, node }: AttemptRow): Promise<boolean> {
    const unfinished = { node, state: { in: UNFINISHED_STATES } };
    const where = { ...unfinished, OR: [{ recheckId: recheck }, { startedAt: { not: null } }] };
    return Boolean(scheduling.watchOf(node)?.fresh()) && (await db.read.recheckTarget.count({ where })) === 0;
  }

  const settle = coalesce(async () => {
    for (const attempt of await db.read.returnAttempt.findMany({ where: { state: 'checking' } })) {
      if (!(await isDue(attempt))) continue;
      const data = { ...(await decide(attempt)), time: new Date() };
      await db.write((tx) => tx.returnAttempt.update({ where: { recheck: attempt.recheck }, data }));
      events.emit('changed', { topic: `node:${attempt.node}` });
    }
  });
  events.on('recheckEnded', settle);
  events.on('schedulerPolled', settle);

  async function last(node: string): Promise<ReturnAttempt | null> {
    const row = await db.read.returnAttempt.findFirst({ where: { node }, orderBy: { time: 'desc' } });
    return row && { ...row, state: row.state as ReturnAttempt['state'], time: row.time.toISOString() };
  }

  return {
    last,
    request: (node, { probes = usualProbes, despiteFindings }, by) =>
      requests.add(async () => {
        await outages.assertReturnable(node);
        if ((await last(node))?.state === 'checking') {
          throw new HttpError(409, `${node} is already being checked for its return`);
        }
        async function alongside(tx: Transaction, recheck: string): Promise<void> {
          const checking = { state: 'checking', detail: '', time: new Date() };
          await tx.returnAttempt.create({ data: { recheck, node, by, despiteFindings, ...checking } });
          await audit.record(
            { actor: by, action: 'node.return-check', target: node, detail: probes.join(', ') },
            tx,
          );
        }
        await rechecks.create({ nodes: node, probes, params: {} }, by, { alongside });
        events.emit('changed', { topic: `node:${node}` });
      }),
  };
}
