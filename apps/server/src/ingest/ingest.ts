import type { NodeRecord } from '@gpuvitals/protocol';
import type { Core } from '../core/core.ts';
import type { Origin } from '../core/events.ts';
import type { Transaction } from '../database/database.ts';

export interface Arrival {
  origin: Origin;
  receivedAt: Date;
  /** What was added to each record's time because the node's clock is off; 0 where it is right. */
  clockCorrectionMs: number;
}

type Kind = NodeRecord['kind'];
type DataOf<K extends Kind> = Extract<NodeRecord, { kind: K }>['data'];

export function recordsOfKind<K extends Kind>(records: readonly NodeRecord[], kind: K): DataOf<K>[] {
  return records.filter((record) => record.kind === kind).map((record) => record.data as DataOf<K>);
}

/**
 * The one way in for evidence, from agents and files alike. A batch whose storing fails anywhere is sent
 * again whole, so every step must take a repeat without harm.
 */
export interface Ingest {
  /** Adds a step to the one transaction that a batch gets on the main database. */
  inTransaction<K extends Kind>(
    kind: K,
    step: (tx: Transaction, items: DataOf<K>[], arrival: Arrival) => Promise<void>,
  ): void;
  /** Adds a step that follows that commit and comes before the acknowledgement. Steps run in the order added. */
  afterCommit(step: (records: readonly NodeRecord[], arrival: Arrival) => Promise<void> | void): void;
  store(records: readonly NodeRecord[], arrival: Arrival): Promise<void>;
}

const TASK = 'Storing records';

export function createIngest({ db, events }: Core): Ingest {
  const transactional: {
    kind: Kind;
    run(tx: Transaction, records: readonly NodeRecord[], arrival: Arrival): Promise<void>;
  }[] = [];
  const following: Parameters<Ingest['afterCommit']>[0][] = [];

  async function commit(records: readonly NodeRecord[], arrival: Arrival): Promise<void> {
    const steps = transactional.filter(({ kind }) => records.some((record) => record.kind === kind));
    if (steps.length > 0) {
      await db.write(async (tx) => {
        for (const step of steps) await step.run(tx, records, arrival);
      });
    }
    for (const step of following) await step(records, arrival);
  }

  return {
    inTransaction(kind, step): void {
      transactional.push({
        kind,
        run: (tx, records, arrival) => step(tx, recordsOfKind(records, kind), arrival),
      });
    },
    afterCommit(step): void {
      following.push(step);
    },
    async store(records, arrival): Promise<void> {
      const { origin, receivedAt } = arrival;
      try {
        await commit(records, arrival);
      } catch (error) {
        events.emit('attempted', { task: TASK, error });
        throw error;
      }
      events.emit('attempted', { task: TASK });
      events.emit('stored', { records, origin, receivedAt });
    },
  };
}
