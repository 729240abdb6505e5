import { loadConfig } from '@gpuvitals/config';
import { mpsSweep, planProbe } from '@gpuvitals/probes';
import { exitCodeOf, type Report } from '@gpuvitals/protocol';
import { probeAndJudge } from '../check/check.ts';
import { planSweep } from '../probing/sweep/plan.ts';
import type { SweepFlags } from './command.ts';
import { parseSweepFlags } from './flags.ts';
import { renderSweep } from './text.ts';

function printText({ runs, findings, errors }: Report): void {
  for (const { result, reason } of runs) {
    if (result !== undefined) console.log(renderSweep(mpsSweep.result.parse(result)));
    if (reason) console.error(reason);
  }
  for (const { message, action } of findings) console.error(`${message} ${action}`);
  for (const error of errors) console.error(error);
}

/** Runs the sweep, prints it and gives the exit code. */
export async function sweep(flags: SweepFlags): Promise<number> {
  const config = loadConfig({ file: flags.config, flags: { 'agent.name': flags.name } });
  const { params, commands } = parseSweepFlags(flags);
  // The probe takes commands only from the configuration, which the server cannot reach.
  config.sweep.apps = { ...config.sweep.apps, ...commands };
  // A mistake is refused here, and does not become a run.
  planSweep(planProbe(mpsSweep, config.probes, params).params, config.sweep.apps);
  const report = await probeAndJudge([{ id: mpsSweep.id, params }], flags, config);
  if (flags.json) console.log(JSON.stringify(report, null, 2));
  else printText(report);
  return exitCodeOf(report);
}
