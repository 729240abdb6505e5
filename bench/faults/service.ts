import { type Ended, type Program, waitFor } from '../../test/support/program.ts';

/** A program that is started again whenever it ends, as by systemd. */
export class Service {
  /** Everything that its earlier lives wrote. */
  private pastOutput = '';
  private program?: Program;
  private state: 'up' | 'held' | 'stopped' = 'held';

  constructor(
    private readonly launch: () => Program,
    private readonly onOwnEnd: (ended: Ended) => void,
  ) {}

  get output(): string {
    return this.pastOutput + this.presentOutput;
  }

  get presentOutput(): string {
    return this.program?.output() ?? '';
  }

  start(): void {
    if (this.state === 'stopped') return;
    const program = this.launch();
    this.program = program;
    this.state = 'up';
    void program.ended.then((ended) => {
      this.pastOutput += program.output();
      this.program = undefined;
      if (this.state !== 'up') return;
      this.onOwnEnd(ended);
      this.start();
    });
  }

  /** SIGKILL, then whatever is to happen while it is down. */
  async killAndRestart(whileDown?: () => void): Promise<void> {
    await this.end('held', 'SIGKILL');
    whileDown?.();
    this.start();
  }

  stop(): Promise<void> {
    return this.end('stopped', 'SIGTERM');
  }

  private async end(state: 'held' | 'stopped', signal: NodeJS.Signals): Promise<void> {
    this.state = state;
    void this.program?.stop(signal);
    await waitFor('a program to end', () => !this.program);
  }
}
