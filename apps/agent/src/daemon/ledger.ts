import type { ProbeOrder } from '@gpuvitals/protocol';
import type { Logger } from 'pino';
import { z } from 'zod';
import { openStateFile, type StateFile } from '../state-file.ts';

const RECHECKS_KEPT = 500;
const MOST_STARTS = 3;

const entrySchema = z.object({
  recheck: z.string(),
  /** The probes that have given their run. */
  done: z.array(z.string()),
  /** The boot id of each start that the agent did not live to end. */
  unendedStarts: z.array(z.string()),
});
type Entry = z.infer<typeof entrySchema>;

const ledgerSchema = z.object({ entries: z.array(entrySchema).default([]) });

/** What was done for each recheck, so that the server can repeat an order as often as it likes. */
export class Ledger {
  /** Runs that the disk refused. They die with this agent, so the next one must owe them again. */
  private readonly inMemoryOnly = new Set<string>();

  private constructor(
    private readonly file: StateFile<z.infer<typeof ledgerSchema>>,
    private readonly bootId: string,
  ) {}

  static async open(file: string, bootId: string, log: Logger): Promise<Ledger> {
    return new Ledger(await openStateFile(file, ledgerSchema, log), bootId);
  }

  owed(recheck: string, orders: readonly ProbeOrder[]): ProbeOrder[] {
    const done = this.find(recheck)?.done ?? [];
    return orders.filter(
      ({ id }, place) =>
        !done.includes(id) &&
        !this.inMemoryOnly.has(`${recheck} ${id}`) &&
        orders.findIndex((each) => each.id === id) === place,
    );
  }

  /** Why the owed probes must not start again. They may be what brought the node or the agent down. */
  reasonToGiveUp(recheck: string): string | undefined {
    const starts = this.find(recheck)?.unendedStarts ?? [];
    if (starts.some((bootId) => bootId !== this.bootId)) return 'The node restarted while this recheck ran';
    return starts.length >= MOST_STARTS
      ? `The agent was killed ${starts.length} times while this recheck ran`
      : undefined;
  }

  noteStart(recheck: string): Promise<void> {
    return this.change(recheck, (entry) => entry.unendedStarts.push(this.bootId));
  }

  noteEnd(recheck: string): Promise<void> {
    return this.change(recheck, (entry) => entry.unendedStarts.pop());
  }

  async noteRun(recheck: string, probe: string, isOnDisk: boolean): Promise<void> {
    if (isOnDisk) await this.change(recheck, (entry) => entry.done.push(probe));
    else this.inMemoryOnly.add(`${recheck} ${probe}`);
  }

  private find(recheck: string): Entry | undefined {
    return this.file.value.entries.find((entry) => entry.recheck === recheck);
  }

  private change(recheck: string, edit: (entry: Entry) => void): Promise<void> {
    const entry = this.find(recheck) ?? { recheck, done: [], unendedStarts: [] };
    edit(entry);
    const others = this.file.value.entries.filter((each) => each !== entry);
    this.file.value.entries = [...others, entry].slice(-RECHECKS_KEPT);
    return this.file.save();
  }
}
