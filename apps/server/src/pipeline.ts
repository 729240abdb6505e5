import type { Alerts } from './act/alerts/alerts.ts';
import type { Campaigns } from './act/campaigns/campaigns.ts';
import { saveGateChecks } from './act/gate/gate.ts';
import type { Offlining } from './act/offlining/offlining.ts';
import type { Rechecks } from './act/rechecks/rechecks.ts';
import type { BugReports } from './act/repairs/bug-reports.ts';
import type { Repairs } from './act/repairs/repairs.ts';
import type { Groups } from './judge/readings/groups.ts';
import type { HealthRules } from './judge/readings/health-rules.ts';
import type { Judging } from './judge/runs/judging.ts';
import type { Speed } from './judge/speed/speed.ts';
import type { HeldGpus } from './receive/jobs/held-gpus.ts';
import type { Jobs } from './receive/jobs/jobs.ts';
import type { SiteChecks } from './receive/site-checks/site-checks.ts';
import type { LiveFeed } from './show/live/feed.ts';
import type { Findings } from './store/findings/store.ts';
import type { Nodes } from './store/nodes/store.ts';
import type { TelemetryStore } from './store/telemetry/store.ts';

// The way of a record from its arrival to an alert. Nothing else decides what runs when, or in which order.

import type { Undoing } from './act/imports/undo.ts';
import { watchImports } from './act/imports/watch.ts';
import { askForReruns } from './act/rechecks/reruns.ts';
import { followRepairs } from './act/repairs/follow.ts';
import type { Needs } from './base/core/core.ts';
import type { Task } from './base/core/lifecycle.ts';
import { saveHookRuns } from './receive/scheduler/hooks.ts';
import { sumUpDays } from './show/trends/daily-summaries.ts';
import type { AskHistory } from './show/trends/history-thread.ts';
import { recordsOfKind, type StoringStep } from './store/ingest.ts';
import { removeOldRawResults } from './store/runs/retention.ts';
import { saveRuns } from './store/runs/save.ts';

/** What happens before a batch is acknowledged, in order. */
export function storingSteps({
  config,
  db,
  nodes,
  heldGpus,
  healthRules,
  telemetry,
}: Needs<{
  nodes: Nodes;
  heldGpus: HeldGpus;
  healthRules: HealthRules;
  telemetry: TelemetryStore;
}>): StoringStep[] {
  return [
    async (records, arrival) => {
      const runs = recordsOfKind(records, 'run');
      if (runs.length === 0) return;
      await db.write(async (tx, sqlite) => {
        nodes.addNodesOf(sqlite, runs);
        saveRuns(sqlite, runs, arrival);
        saveHookRuns(sqlite, runs);
        if (config.scheduler.offlining.mode === 'enforce') await saveGateChecks(tx, runs, arrival.receivedAt);
      });
    },
    nodes.note,
    heldGpus.note,
    healthRules.take,
    // Last, because many batches share its commit: a step after it would run for all of them in one burst.
    (records) => telemetry.write(recordsOfKind(records, 'reading')),
  ];
}

/** What happens afterwards. Each stage finds its work in what is stored, so a crash repeats work and skips none. */
export function stages(
  services: Needs<{
    nodes: Nodes;
    jobs: Jobs;
    healthRules: HealthRules;
    groups: Groups;
    judging: Judging;
    speed: Speed;
    rechecks: Rechecks;
    siteChecks: SiteChecks;
    offlining: Offlining;
    campaigns: Campaigns;
    alerts: Alerts;
    findings: Findings;
    repairs: Repairs;
    bugReports: BugReports;
    live: LiveFeed;
    askHistory: AskHistory;
  }> &
    Undoing,
): Task[] {
  const { jobs, judging, speed, rechecks, offlining, campaigns, alerts, live } = services;
  return [
    { name: 'Following jobs', after: ['schedulerPolled'], run: jobs.follow },

    { name: 'Comparing configurations', everyMs: 2000, run: services.healthRules.compareWithFleet },
    { name: 'Finishing imports', everyMs: 2000, run: watchImports(services) },
    { name: 'Judging runs', after: ['runsStored', 'changedElsewhere'], everyMs: 1000, run: judging.catchUp },
    // After a start it goes through every node, just as the whole fleet reconnects. So it takes a quarter of the time.
    { name: 'Reviewing the fleet', everyMs: 1000, run: () => judging.review(3) },
    { name: "Comparing groups' temperatures", everyMs: 10_000, run: services.groups.compareHeat },
    { name: 'Judging groups', everyMs: 5000, run: services.groups.judge },

    {
      name: 'Asking for reruns',
      after: ['runsJudged'],
      run: () => askForReruns(services, speed.takeUndecided()),
    },
    { name: 'Offlining', after: ['findings', 'schedulerPolled'], everyMs: 60_000, run: offlining.review },
    {
      name: 'Dispatching rechecks',
      after: ['recheckDue', 'schedulerPolled'],
      everyMs: 2000,
      run: rechecks.dispatch,
    },
    { name: 'Pairing nodes', after: ['recheckEnded', 'schedulerPolled'], run: campaigns.advancePairs },
    { name: 'Grouping nodes', after: ['recheckEnded', 'schedulerPolled'], run: campaigns.advanceGroups },
    { name: 'Returning nodes', after: ['recheckEnded', 'schedulerPolled'], run: offlining.settleReturns },
    { name: 'Following repairs', after: ['schedulerPolled'], run: () => followRepairs(services) },
    {
      name: 'Asking for bug reports',
      after: ['bugReportDue'],
      everyMs: 5000,
      run: services.bugReports.order,
    },
    { name: 'Standing campaign', after: ['schedulerPolled'], run: campaigns.probeOldest },
    ...alerts.notifiers.map(({ receiver, notify }) => ({
      name: `Alerting ${receiver}`,
      everyMs: 1000,
      run: notify,
    })),

    { name: 'Updating browsers', everyMs: 200, run: live.broadcast },
    { name: 'Summing up days', everyMs: 60_000, run: () => sumUpDays(services) },
    { name: 'Removing old raw results', everyMs: 86_400_000, run: () => removeOldRawResults(services) },
  ];
}
