import { firstReadable, isRefusal, type RunCommand } from '../command.ts';
import { isColleaguesComment, isOwnComment, ownComment } from '../comment.ts';
import { isJobId, readJobId } from '../job-id.ts';
import type { JobRequest, Scheduler, SchedulerJob, SchedulerNode } from '../scheduler.ts';
import type { SchedulerSettings } from '../settings.ts';
import { formatWalltime } from '../time.ts';
import { findInAccounting } from './accounting.ts';
import { readPbsJobs } from './jobs.ts';
import { readPbsNodes } from './nodes.ts';

/** JSON is exact but sometimes invalid, dsv is always there beside it, and text is all that Torque has. */
const FORMATS = [['-F', 'json'], ['-F', 'dsv'], []];

const JOB_IS_GONE = /unknown job|job has finished|failed \((35|153)\)/i;
const LOWEST_PRIORITY = '-1024';

function qsubArguments(request: JobRequest, { job, pbs }: SchedulerSettings): string[] {
  const chunks = request.nodes.map((node) => {
    const gpus = node.gpus > 0 ? [`${pbs.gpuResource}=${node.gpus}`] : [];
    const mps = request.mps ? [pbs.mpsResource] : [];
    return ['1', ...pbs.resources, ...gpus, ...mps, `host=${node.host}`].join(':');
  });
  const queue = (request.lowPriority && job.lowPriorityQueue) || job.queue;
  return [
    ['-N', request.name],
    queue ? ['-q', queue] : [],
    job.account ? ['-A', job.account] : [],
    request.lowPriority ? ['-p', LOWEST_PRIORITY] : [],
    ['-l', `select=${chunks.join('+')}`],
    ['-l', 'place=exclhost'],
    ['-l', `walltime=${formatWalltime(request.walltimeS)}`],
    ['-r', 'n', '-m', 'n', '-j', 'oe', '-o', job.output, '-v', 'PATH'],
    job.arguments,
    // PBS does not search PATH for a job's program.
    ['--', ...(request.command[0]?.startsWith('/') ? [] : ['/usr/bin/env']), ...request.command],
  ].flat();
}

export function createPbs(settings: SchedulerSettings, run: RunCommand): Scheduler {
  const { gpuResource, mpsResource, accountingDirectory } = settings.pbs;

  async function operate(...command: string[]): Promise<void> {
    await run([...settings.operatorPrefix, ...command]);
  }

  async function markNode({ host, mom }: SchedulerNode, ...flags: string[]): Promise<void> {
    try {
      await operate('pbsnodes', ...flags, host);
    } catch (error) {
      // pbsnodes finds a host by its daemon, which may listen under another name or port.
      if (!mom || !isRefusal(error, /unknown node/i)) throw error;
      await operate('pbsnodes', ...flags, mom);
    }
  }

  // One id a call: with several, some versions print the key "Jobs" again and never close it.
  async function qstat(id: string, history: readonly string[]): Promise<SchedulerJob | undefined> {
    try {
      const queries = FORMATS.map((format) => ({
        command: ['qstat', ...history, '-f', ...format, id],
        read: (output: string) => readPbsJobs(output, mpsResource)[0],
      }));
      return await firstReadable(run, queries);
    } catch (error) {
      if (isRefusal(error, JOB_IS_GONE)) return undefined;
      if (history.length > 0 && isRefusal(error, /job history/i)) return qstat(id, []);
      throw error;
    }
  }

  return {
    kind: 'pbs',

    nodes(): Promise<SchedulerNode[]> {
      const queries = FORMATS.map((format) => ({
        command: ['pbsnodes', format.length > 0 ? '-av' : '-a', ...format],
        read: (output: string) => readPbsNodes(output, gpuResource),
      }));
      return firstReadable(run, queries);
    },

    async job(id): Promise<SchedulerJob | undefined> {
      if (!isJobId(id)) return undefined;
      const job = await qstat(id, ['-x']);
      return job || !accountingDirectory ? job : findInAccounting(accountingDirectory, id, mpsResource);
    },

    async submit(request): Promise<string> {
      return readJobId('qsub', await run(['qsub', ...qsubArguments(request, settings)]));
    },

    forceRun(id, nodes): Promise<void> {
      return operate('qrun', '-H', nodes.map((node) => `(${node.vnode ?? node.host})`).join('+'), id);
    },

    async cancel(id): Promise<void> {
      try {
        await run(['qdel', id]);
      } catch (error) {
        if (!isRefusal(error, JOB_IS_GONE)) throw error;
      }
    },

    setOffline(node, reason): Promise<void> {
      const comment = isColleaguesComment(node.comment) ? [] : ['-C', ownComment(reason)];
      return markNode(node, '-o', ...comment);
    },

    setOnline(node): Promise<void> {
      return markNode(node, '-r', ...(isOwnComment(node.comment) ? ['-C', ''] : []));
    },
  };
}
