/** Does a job again and again, never twice at once. */
export class Repeater {
  private isWanted = false;
  private endPause?: () => void;

  /** Has the job done now or, if it is under way, straight after. */
  wake(): void {
    this.isWanted = true;
    this.endPause?.();
  }

  async run(pauseMs: number, stop: AbortSignal, job: () => Promise<void>): Promise<void> {
    stop.addEventListener('abort', () => this.wake());
    while (!stop.aborted) {
      this.isWanted = false;
      await job();
      if (this.isWanted) continue;
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, pauseMs);
        this.endPause = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
  }
}
