import { expandHostList, shortNodeName } from '@gpuvitals/protocol';
import { z } from 'zod';
import type { SchedulerNode } from '../scheduler.ts';
import { readTable } from './table.ts';

interface NodeFacts {
  host: string;
  state: string;
  gres?: string;
  gresUsed?: string;
  reason?: string | null;
}

/** Counts `gpu:a100:4(S:0-3)` and `gres/gpu=4`. A typed TRES repeats the untyped one, so it is left out. */
function countGpus(gres = ''): number {
  const entries = gres.replace(/\([^)]*\)/g, '').split(',');
  const counts = entries.map((entry) => /^(?:gpu(?::.*)?:|gres\/gpu=)(\d+)$/.exec(entry)?.[1]);
  return counts.reduce((sum, count) => sum + Number(count ?? 0), 0);
}

function toNode({ host, state: printedState, gres, gresUsed, reason }: NodeFacts): SchedulerNode {
  const state = printedState.toLowerCase();
  if (!/^[a-z]/.test(state)) throw new Error(`${host} has no state`);
  const offline = /drain|drng|fail/.test(state);
  const gpusInUse = countGpus(gresUsed);
  return {
    name: shortNodeName(host),
    host,
    state,
    offline,
    // A drained node is also DOWN after a reboot, as for a repair. It answers, and has no jobs.
    down: /\*|not_responding|unk|inval|future/.test(state) || (/(?<!_)down/.test(state) && !offline),
    allocated: /alloc|mix|comp|draining|drng|failing/.test(state) || gpusInUse > 0,
    reserved: /res(v|erved)|maint|power|reboot|[~#%!$@^]/.test(state),
    comment: reason && reason !== 'none' ? reason : null,
    jobs: [],
    gpus: countGpus(gres),
    gpusInUse,
  };
}

/** A node in several partitions is listed once for each. */
function toNodes(facts: readonly NodeFacts[]): SchedulerNode[] {
  if (facts.length === 0) throw new Error('it lists nothing');
  return [...new Map(facts.map((each) => [each.host, toNode(each)])).values()];
}

const jsonSchema = z.object({
  nodes: z.array(
    z.object({
      name: z.string(),
      // Until 23.02 the state was one word, with its flags beside it.
      state: z.union([z.string(), z.array(z.string())]),
      state_flags: z.array(z.string()).default([]),
      gres: z.string().optional(),
      gres_used: z.string().optional(),
      reason: z.string().nullish(),
    }),
  ),
});

/** `scontrol show node --json` */
export function readSlurmJsonNodes(output: string): SchedulerNode[] {
  const { nodes } = jsonSchema.parse(JSON.parse(output));
  return toNodes(
    nodes.map(({ name, state, state_flags, gres, gres_used, reason }) => ({
      host: name,
      state: [state, state_flags].flat().join('+'),
      gres,
      gresUsed: gres_used,
      reason,
    })),
  );
}

/** `scontrol show node` */
export function readScontrolNodes(output: string): SchedulerNode[] {
  const blocks = output.split(/^(?=NodeName=)/m).filter((block) => block.startsWith('NodeName='));
  return toNodes(
    blocks.map((block) => {
      const value = (key: string): string => new RegExp(`^ *${key}=(\\S*)`, 'm').exec(block)?.[1] ?? '';
      return {
        host: value('NodeName'),
        state: value('State'),
        gres: value('Gres'),
        gresUsed: value('AllocTRES'),
        reason: /^ +Reason=(.*?)(?: \[\S+@[^\]]*\])?$/m.exec(block)?.[1],
      };
    }),
  );
}

export const SINFO_COLUMNS = ['NodeList', 'StateLong', 'Gres', 'GresUsed', 'Reason'];

/** `sinfo`, printed with these columns. */
export function readSinfoNodes(output: string, columns = SINFO_COLUMNS): SchedulerNode[] {
  return toNodes(
    readTable(output, columns).flatMap(({ NodeList = '', StateLong = '', Gres, GresUsed, Reason }) => {
      const hosts = /[[,]/.test(NodeList) ? expandHostList(NodeList) : [NodeList];
      return hosts.map((host) => ({
        host,
        state: StateLong,
        gres: Gres,
        gresUsed: GresUsed,
        reason: Reason,
      }));
    }),
  );
}
