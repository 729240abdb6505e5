import {
  createQueue,
  DAY_MS,
  type Job,
  type JobDetail,
  type JobNode,
  worstVerdict,
} from '@gpuvitals/protocol';
import { isJobId } from '@gpuvitals/scheduler';
import { coalesce } from '../core/coalesce.ts';
import type { Prisma } from '../generated/client.ts';
import type { Needs } from '../services.ts';
import { followJobs } from './follow.ts';
import { jobOf, selectJobs } from './store.ts';

export interface Jobs {
  /** The jobs on a node now. Undefined where that is not known: no scheduler, no answer, or a job not yet described. */
  presentOn(node: string): Job[] | undefined;
  /** Newest first. `search` is the start of an id, a user or a job's name. */
  list(query: { search?: string; node?: string; limit: number }): Promise<Job[]>;
  /** With what was known of each of its nodes while it ran. `123` finds `123.server`. */
  find(id: string): Promise<JobDetail | undefined>;
}

const RECENT_PASS_MS = 7 * DAY_MS;

function withId(id: string): Prisma.JobWhereInput {
  return { OR: [{ id }, { id: { startsWith: `${id.replace(/\..*/, '')}.` } }] };
}

export function createJobs(services: Needs<'nodes' | 'findings' | 'scheduling'>): Jobs {
  const { config, db, events, lifecycle, findings, scheduling } = services;
  const followers = new Map(scheduling.watches.map((watch) => [watch, followJobs(watch, services)]));
  const askedByUsers = createQueue();

  for (const [watch, follower] of followers) {
    const catchUp = coalesce(follower.catchUp);
    events.on('schedulerPolled', (event) => event.watch === watch && catchUp());
  }

  lifecycle.every(DAY_MS, 'Forgetting old jobs', () => {
    const before = new Date(Date.now() - config.scheduler.jobHistoryDays * DAY_MS);
    return db.write((tx) => tx.job.deleteMany({ where: { endedAt: { lt: before } } }));
  });

  /** A job that is queued, was shorter than a poll, or is older than our history. */
  async function askSchedulers(id: string): Promise<Job[]> {
    for (const { scheduler } of isJobId(id) ? scheduling.watches.filter((watch) => watch.fresh()) : []) {
      const job = await askedByUsers.add(() => scheduler.job(id)).catch(() => undefined);
      if (job) return [jobOf(job, scheduler.kind === 'simulated')];
    }
    return [];
  }

  async function healthOf(node: string, simulated: boolean, fromMs: number, toMs: number): Promise<JobNode> {
    const open = await findings.list({ node, fromMs, toMs });
    const passed = await db.read.run.findFirst({
      where: {
        node,
        simulated,
        verdict: 'pass',
        time: { gte: new Date(fromMs - RECENT_PASS_MS), lte: new Date(toMs) },
      },
      orderBy: { time: 'desc' },
      select: { time: true },
    });
    const verdict = worstVerdict([passed ? 'pass' : 'unrated', ...open.map((finding) => finding.verdict)]);
    return { name: node, verdict, passedAt: passed?.time.toISOString() ?? null, findings: open };
  }

  return {
    presentOn(name): Job[] | undefined {
      const watch = scheduling.watchOf(name);
      const node = watch?.fresh()?.nodes.get(name);
      // A simulated node's readings go on showing users' jobs while it is offline.
      if (!watch || !node || node.down || (node.offline && watch.scheduler.kind === 'simulated'))
        return undefined;
      const jobs = node.jobs.flatMap((id) => followers.get(watch)?.described.get(id) ?? []);
      const isWhole = jobs.length === node.jobs.length && (jobs.length > 0 || !node.allocated);
      return isWhole ? jobs : undefined;
    },

    async list({ search, node, limit }): Promise<Job[]> {
      const fields = ['id', 'user', 'name'];
      const where: Prisma.JobWhereInput = {
        nodes: node ? { some: { node } } : undefined,
        OR: search ? fields.map((field) => ({ [field]: { startsWith: search } })) : undefined,
      };
      const stored = await selectJobs(db.read, where, limit);
      if (!search || node || stored.some(({ id }) => id === search || id.startsWith(`${search}.`)))
        return stored;
      return [...(await askSchedulers(search)), ...stored].slice(0, limit);
    },

    async find(id): Promise<JobDetail | undefined> {
      const stored = await selectJobs(db.read, withId(id));
      const job = stored.find((each) => each.id === id) ?? stored[0] ?? (await askSchedulers(id))[0];
      if (!job) return undefined;
      const { startedAt, endedAt } = job;
      const toMs = endedAt ? Date.parse(endedAt) : Date.now();
      const health: JobNode[] = [];
      if (startedAt)
        for (const node of job.nodes)
          health.push(await healthOf(node, job.simulated, Date.parse(startedAt), toMs));
      return { ...job, health };
    },
  };
}
