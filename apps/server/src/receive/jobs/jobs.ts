import { createQueue } from '@gpuvitals/common';
import { DAY_MS, type Job } from '@gpuvitals/protocol';
import { isJobId } from '@gpuvitals/scheduler';
import type { Needs } from '../../base/core/core.ts';
import type { Prisma } from '../../generated/client.ts';
import type { Nodes } from '../../store/nodes/store.ts';
import type { Scheduling } from '../scheduler/scheduling.ts';
import { followJobs } from './follow.ts';
import { jobOf, jobsMatching, selectJobs } from './store.ts';

export interface Jobs {
  /** The jobs on a node now. Undefined where that is not known: no scheduler, no answer, or a job not yet described. */
  presentOn(node: string): Job[] | undefined;
  /** Newest first. `search` is the start of an id, a user or a job's name. */
  list(query: { search?: string; node?: string; limit: number }): Promise<Job[]>;
  /** `123` finds `123.server`. */
  find(id: string): Promise<Job | undefined>;
  /** Records the jobs that have started or ended since the last poll. */
  follow(): Promise<void>;
}

function withId(id: string): Prisma.JobWhereInput {
  const number = id.replace(/\..*/, '');
  // A range, because `startsWith` would read every job. The slash is the character after the dot.
  return { OR: [{ id }, { id: { gte: `${number}.`, lt: `${number}/` } }] };
}

export function createJobs(services: Needs<{ nodes: Nodes; scheduling: Scheduling }>): Jobs {
  const { config, db, lifecycle, scheduling } = services;
  const followers = new Map(scheduling.watches.map((watch) => [watch, followJobs(watch, services)]));
  const askedByUsers = createQueue();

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
      const where: Prisma.JobWhereInput = {
        nodes: node ? { some: { node } } : undefined,
        ...(search && jobsMatching(db.sqlite, search)),
      };
      const stored = await selectJobs(db.read, where, limit);
      if (!search || node || stored.some(({ id }) => id === search || id.startsWith(`${search}.`)))
        return stored;
      return [...(await askSchedulers(search)), ...stored].slice(0, limit);
    },

    async find(id): Promise<Job | undefined> {
      const stored = await selectJobs(db.read, withId(id));
      return stored.find((each) => each.id === id) ?? stored[0] ?? (await askSchedulers(id))[0];
    },

    async follow(): Promise<void> {
      for (const follower of followers.values()) await follower.catchUp();
    },
  };
}
