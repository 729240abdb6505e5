import { type Finding, groupBy, type Problem, type Run, retests, slotOf } from '@gpuvitals/protocol';
import type { Statement } from '../findings/changes.ts';
import { problemsOfRun, RUN_FINDINGS } from './problems.ts';

function settles(run: Run, problem: Problem): boolean {
  if (run.outcome === 'skipped') return false;
  if (run.outcome === 'done' && RUN_FINDINGS.some(({ code }) => code === problem.code)) return true;
  return retests(run, problem);
}

function statementOf(run: Run): Statement {
  const { node, time, simulated } = run;
  const covers = (finding: Finding): boolean =>
    Date.parse(finding.updatedAt) <= Date.parse(time) && settles(run, finding);
  return { source: `probe:${slotOf(run)}`, node, time, simulated, covers, problems: problemsOfRun(run) };
}

function statementsOfLatest(run: Run): Statement[] {
  const own = statementOf(run);
  // A run that broke off had no variant yet.
  return run.variant ? [own, { ...own, source: `probe:${run.probe}`, problems: [] }] : [own];
}

/** What an overtaken run found stands until it is tested again: the later runs may have had other GPUs. */
function statementsOfOvertaken(run: Run, later: readonly Run[]): Statement[] {
  const alike = later.filter(({ variant }) => !run.variant || variant === run.variant);
  const problems = problemsOfRun(run).filter((problem) => !alike.some((each) => settles(each, problem)));
  return problems.length > 0 ? [{ ...statementOf(run), problems, covers: () => false }] : [];
}

/**
 * What a batch of runs says, so that a backlog leaves open what it would have left open live. Runs that were
 * all overtaken before they came say nothing.
 */
export function statementsOf(runs: readonly Run[], latestIds: ReadonlySet<string>): Statement[] {
  const oldestFirst = runs.toSorted((a, b) => Date.parse(a.time) - Date.parse(b.time));
  return [...groupBy(oldestFirst, ({ node, probe }) => `${node} ${probe}`).values()].flatMap((series) => {
    const lastLatest = series.findLastIndex(({ id }) => latestIds.has(id));
    return series.slice(0, lastLatest + 1).flatMap((run, position) => {
      if (latestIds.has(run.id)) return statementsOfLatest(run);
      return problemsOfRun(run).length > 0 ? statementsOfOvertaken(run, series.slice(position + 1)) : [];
    });
  });
}
