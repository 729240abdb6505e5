/** `warn`: the agent runs, but does less than it could. `fail`: it cannot do its job as configured. */
export type Status = 'ok' | 'warn' | 'fail';

export interface Answer {
  status: Status;
  detail: string;
  /** What to do about it. */
  mend?: string;
}

export const ok = (detail: string): Answer => ({ status: 'ok', detail });
export const warn = (detail: string, mend: string): Answer => ({ status: 'warn', detail, mend });
export const fail = (detail: string, mend: string): Answer => ({ status: 'fail', detail, mend });

/** How long a program or the server may take over one question. */
export const ANSWER_WITHIN_MS = 20_000;
