import { appendFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createStandInNode, type StandInNode } from '../../test/support/nvml-stand-in.ts';
import { type Ended, QUIET_AGENT, startProgram } from '../../test/support/program.ts';
import { Disk } from './disk.ts';
import type { Relay } from './relay.ts';
import { Service } from './service.ts';

/** An MPI launcher that takes its next mishap from a file, and with none is the real one. */
const LAUNCHER = `#!/bin/sh
mishap=$0.mishap
[ "$1" != --version ] && [ -e "$mishap" ] && mv "$mishap" "$mishap.now" && . "$mishap.now"
exec mpiexec "$@"
`;
const MISHAPS = { hang: 'exec sleep 30', crash: 'kill -SEGV $$' };

export interface FleetNodeOptions {
  name: string;
  folder: string;
  canMount: boolean;
  relay: Relay;
  url: string;
  tokenFile: string;
  onOwnEnd: (ended: Ended) => void;
}

/** One node: the real agent, on a disk and a clock of its own, above a stand-in for the driver. */
export class FleetNode {
  readonly name: string;
  readonly relay: Relay;
  readonly disk: Disk;
  readonly machine: StandInNode;
  readonly agent: Service;
  /** Takes effect when the agent next starts. */
  clockOffsetMs = 0;
  private readonly launcher: string;

  constructor({ name, folder, canMount, relay, url, tokenFile, onOwnEnd }: FleetNodeOptions) {
    this.name = name;
    this.relay = relay;
    this.disk = new Disk(join(folder, 'state'), canMount);
    this.machine = createStandInNode(join(folder, 'machine'));
    this.launcher = join(folder, 'mpiexec');
    writeFileSync(this.launcher, LAUNCHER, { mode: 0o755 });
    const args = [
      'run',
      '--server',
      url,
      '--token-file',
      tokenFile,
      '--state',
      this.disk.folder,
      '--name',
      name,
    ];
    this.agent = new Service(
      () => startProgram('gpuvitals-agent', args, { env: this.environment() }),
      onOwnEnd,
    );
  }

  get spool(): string {
    return join(this.disk.folder, this.name, 'spool');
  }

  /** The runs of which the agent has said that they are on its disk. */
  recordedRuns(): string[] {
    return [...this.agent.output.matchAll(/"run":"([^"]+)","msg":"Recorded/g)].map(([, id = '']) => id);
  }

  spoilNextProbe(how: keyof typeof MISHAPS): void {
    writeFileSync(`${this.launcher}.mishap`, MISHAPS[how]);
  }

  /** Leaves what a kill or a power cut in mid-write does: part of a line, or zeros in its place. */
  tearOutbox(withZeros: boolean): void {
    const folder = join(this.disk.folder, this.name, 'outbox/results');
    mkdirSync(folder, { recursive: true });
    const file = join(folder, readdirSync(folder).sort().at(-1) ?? '000000000001.jsonl');
    appendFileSync(file, withZeros ? Buffer.alloc(300) : '{"kind":"run","data":{"id":"torn","probe":"mem');
  }

  private environment(): NodeJS.ProcessEnv {
    return {
      ...QUIET_AGENT,
      ...this.machine.env,
      NODE_OPTIONS: `--import=${new URL('skewed-clock.mjs', import.meta.url)}`,
      CLOCK_OFFSET_MS: String(this.clockOffsetMs),
      GPUVITALS_MONITOR_EVERY_S: '1',
      GPUVITALS_MPI_LAUNCHER: this.launcher,
      GPUVITALS_PROBES_MPI_PINGPONG_TIMEOUT_S: '5',
      GPUVITALS_PROBES_MPI_PINGPONG_ROUND_TRIPS: '5',
    };
  }
}
