import { setTimeout as sleep } from 'node:timers/promises';
import type { Ending, Endpoint } from '@gpuvitals/link';
import type { NodeRecord, ProbeOrder } from '@gpuvitals/protocol';
import { SimulatedAgent } from './agent.ts';
import type { Fleet } from './fleet.ts';

export interface LiveOptions {
  endpoint: Endpoint;
  fleet: Fleet;
  /** Between readings. */
  intervalMs: number;
  /** For how long a recheck waits, and then runs. */
  recheckMs: number;
  onTrouble(trouble: Ending): void;
}

/** A simulated agent that sends readings as time passes, and answers rechecks. */
export class LiveNode {
  readonly agent: SimulatedAgent;
  /** Orders are sent again until their runs arrive. */
  private readonly rechecks = new Map<string, AbortController>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    readonly name: string,
    private readonly options: LiveOptions,
  ) {
    this.agent = new SimulatedAgent({
      endpoint: options.endpoint,
      node: name,
      onTrouble: options.onTrouble,
      onOrder: (message) => {
        if (message.type === 'cancel') this.rechecks.get(message.recheck)?.abort();
        else if (!this.rechecks.has(message.recheck)) void this.recheck(message.recheck, message.probes);
      },
    });
  }

  /** The first reading comes after `delayMs`, so that a fleet does not report in step. */
  startReporting(delayMs: number): void {
    const { fleet, intervalMs } = this.options;
    this.timer = setTimeout(() => {
      this.startReporting(intervalMs);
      void this.agent.send([{ kind: 'reading', data: fleet.reading(this.name, Date.now()) }]);
    }, delayMs);
  }

  async stop(): Promise<void> {
    clearTimeout(this.timer);
    for (const recheck of this.rechecks.values()) recheck.abort();
    await this.agent.stop();
  }

  private async recheck(recheck: string, orders: ProbeOrder[]): Promise<void> {
    const { fleet, recheckMs } = this.options;
    const cancelling = new AbortController();
    this.rechecks.set(recheck, cancelling);
    const stages = [
      { state: 'waiting', detail: 'Waiting for the simulated GPUs to be free' },
      { state: 'running', detail: `Running ${orders.map(({ id }) => id).join(', ')}` },
    ] as const;
    for (const stage of stages) {
      this.agent.tell({ type: 'progress', recheck, ...stage });
      await sleep(recheckMs / stages.length, undefined, cancelling).catch(() => undefined);
      if (cancelling.signal.aborted) return;
    }
    const timeMs = Date.now();
    await this.agent.send(
      orders.map(
        (order): NodeRecord => ({ kind: 'run', data: fleet.run(this.name, order, timeMs, { recheck }) }),
      ),
    );
  }
}
