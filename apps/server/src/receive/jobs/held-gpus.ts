import { createQueue } from '@gpuvitals/common';
import { DAY_MS, type HeldGpu, type Job, type NodeRecord } from '@gpuvitals/protocol';
import type { Core } from '../../base/core/core.ts';
import { prepared } from '../../base/database/prepared.ts';

const SAVE_INTERVAL_MS = 10_000;
const SAVE = `
  INSERT OR REPLACE INTO JobGpu (job, node, uuid, gpu, seenMs)
  SELECT value->>0, value->>1, value->>2, value->>3, value->>4 FROM json_each(?)`;

export interface HeldGpus {
  /** Notes the GPUs on which readings show a job's processes, and those that a hook or `check` probed in a job. */
  note(records: readonly NodeRecord[]): Promise<void>;
  of(job: Pick<Job, 'id' | 'nodes'>): Promise<HeldGpu[]>;
}

type Held = [job: string, node: string, uuid: string, gpu: number | null];

/** The scheduler and the node can spell the server's part of `123.server` differently. */
const shortId = (id: string): string => id.replace(/\..*/, '');

function heldIn({ kind, data }: NodeRecord): Held[] {
  if (kind === 'event') return [];
  return data.gpus.flatMap((gpu) => {
    const jobs =
      kind === 'run' ? [data.job] : ('processes' in gpu && gpu.processes?.map(({ job }) => job)) || [];
    return [...new Set(jobs)].flatMap((job): Held[] =>
      job && gpu.uuid ? [[shortId(job), data.node, gpu.uuid, gpu.index]] : [],
    );
  });
}

/** Schedulers do not keep which GPUs a job had, so this goes by what the nodes saw. */
export function createHeldGpus({ config, db, lifecycle }: Core): HeldGpus {
  const unsaved = new Map<string, unknown[]>();
  /** By node, what its last record showed: a job is written once, not at every reading. */
  const lastSeen = new Map<string, string>();
  const queue = createQueue();

  const save = (): Promise<void> =>
    queue.add(async () => {
      const due = [...unsaved];
      if (due.length === 0) return;
      await db.write(async (_tx, sqlite) =>
        prepared(sqlite, SAVE).run(JSON.stringify(due.map(([, row]) => row))),
      );
      for (const [key] of due) unsaved.delete(key);
    });

  lifecycle.every(SAVE_INTERVAL_MS, "Saving jobs' GPUs", save);
  lifecycle.onClose(save);
  lifecycle.every(DAY_MS, "Forgetting old jobs' GPUs", () => {
    // A job is kept for this long after its end, which may be weeks after it was first seen.
    const seenMs = { lt: Date.now() - (config.scheduler.jobHistoryDays + 31) * DAY_MS };
    return db.write((tx) => tx.jobGpu.deleteMany({ where: { seenMs } }));
  });

  return {
    async note(records): Promise<void> {
      for (const record of records) {
        const held = heldIn(record);
        const { node, time } = record.data;
        if (held.length === 0 || lastSeen.get(node) === held.join()) continue;
        lastSeen.set(node, held.join());
        for (const each of held) unsaved.set(each.join(), [...each, Date.parse(time)]);
      }
    },
    async of({ id, nodes }): Promise<HeldGpu[]> {
      await save();
      const rows = await db.read.jobGpu.findMany({
        where: { job: shortId(id) },
        orderBy: [{ node: 'asc' }, { gpu: 'asc' }],
      });
      return rows
        .filter(({ node }) => nodes.includes(node))
        .map(({ node, gpu, uuid }) => ({ node, gpu, uuid }));
    },
  };
}
