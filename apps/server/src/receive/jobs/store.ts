import type { Job } from '@gpuvitals/protocol';
import type { SchedulerJob } from '@gpuvitals/scheduler';
import type { Database } from 'better-sqlite3';
import type { Transaction } from '../../base/database/database.ts';
import { prepared } from '../../base/database/prepared.ts';
import type { Prisma } from '../../generated/client.ts';

export function jobOf(job: SchedulerJob, simulated: boolean): Job {
  const { id, name, user, nodes, mpsRequested, startedAt, endedAt, exitCode = null, note = null } = job;
  const times = { startedAt: startedAt?.toISOString() ?? null, endedAt: endedAt?.toISOString() ?? null };
  return { id, name, user, nodes, mpsRequested, simulated, ...times, exitCode, note };
}

/** A job that has not started has no history yet, and is left out. */
export async function saveJob(tx: Transaction, { nodes, startedAt, ...job }: Job): Promise<void> {
  if (startedAt === null) return;
  await tx.job.deleteMany({ where: { id: job.id } });
  await tx.job.create({
    data: { ...job, startedAt, nodes: { createMany: { data: nodes.map((node) => ({ node })) } } },
  });
}

const SEARCHED_FIELDS = ['id', 'user', 'name'];
const FEW_MATCHES = 500;

/** It names its indexes, so that it fails if a migration drops one. */
const MATCHING = `${SEARCHED_FIELDS.map(
  (field) => `
    SELECT id FROM Job INDEXED BY Job_lower_${field}_idx
    WHERE lower(${field}) BETWEEN lower(@search) AND lower(@search) || char(0x10ffff)`,
).join(' UNION ALL')} LIMIT ${FEW_MATCHES}`;

/** The jobs whose id, user or name starts with `search`. A few are found by index, and many by going back in time. */
export function jobsMatching(db: Database, search: string): Prisma.JobWhereInput {
  const ids = prepared<string>(db, MATCHING).pluck().all({ search });
  if (ids.length < FEW_MATCHES) return { id: { in: ids } };
  return { OR: SEARCHED_FIELDS.map((field) => ({ [field]: { startsWith: search } })) };
}

/** Newest first. */
export async function selectJobs(
  read: Transaction,
  where: Prisma.JobWhereInput,
  limit?: number,
): Promise<Job[]> {
  const rows = await read.job.findMany({
    where,
    include: { nodes: true },
    orderBy: { startedAt: 'desc' },
    take: limit,
  });
  return rows.map((row) => ({
    ...row,
    nodes: row.nodes.map(({ node }) => node),
    startedAt: row.startedAt.toISOString(),
    endedAt: row.endedAt?.toISOString() ?? null,
  }));
}
