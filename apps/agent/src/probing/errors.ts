// What a probe throws decides its run's outcome. Anything else that it throws is an `error`.

/** Something that the probe needs is missing. The message says what. */
export class ProbeSkipped extends Error {
  /** There is nothing to test, so the check is still complete. */
  readonly notApplicable: boolean;

  constructor(message: string, { notApplicable = false } = {}) {
    super(message);
    this.notApplicable = notApplicable;
  }
}

export class ProbeTimeout extends Error {}

/** A child that outlived SIGKILL. It becomes a finding, and closes its GPU to probes until it is gone. */
export class StuckChild extends ProbeTimeout {
  readonly gone: Promise<unknown>;

  constructor(pid: number | undefined, gone: Promise<unknown>) {
    super(`Process ${pid} cannot be killed`);
    this.gone = gone;
  }
}
