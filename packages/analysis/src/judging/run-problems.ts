import { type Problem, type ReportFinding, type Run, retests, slotOf } from '@gpuvitals/protocol';

function isSameProblem(a: Problem, b: Problem): boolean {
  return a.code === b.code && a.gpu === b.gpu && a.uuid === b.uuid && a.subject === b.subject;
}

/** The problems that no later run of the same probe on the same GPU has closed. Runs are oldest first. */
export function openRunProblems(runs: readonly Run[]): ReportFinding[] {
  const open = new Map<string, ReportFinding[]>();
  for (const run of runs) {
    // Bare numbers from a history file cannot show that what a probe found is gone.
    const isBare = run.result === undefined && run.measurements.length > 0;
    const key = `${run.node} ${slotOf(run)} ${run.simulated ?? false} ${isBare}`;
    const kept = (open.get(key) ?? []).filter(
      (earlier) => !retests(run, earlier) && !run.problems.some((now) => isSameProblem(now, earlier)),
    );
    open.set(key, [...kept, ...run.problems.map((each) => ({ ...each, node: run.node, time: run.time }))]);
  }
  return [...open.values()].flat();
}
