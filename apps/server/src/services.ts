import type { Config } from '@gpuvitals/config';
import { type Alerts, createAlerts } from './alerts/alerts.ts';
import { createSilences, type Silences } from './alerts/silences.ts';
import { type Audit, createAudit } from './audit/audit.ts';
import { createSessions, type Sessions } from './auth/sessions.ts';
import { createSockets, type Sockets } from './auth/sockets.ts';
import { createTokens, type Tokens } from './auth/tokens.ts';
import { createUsers, type Users } from './auth/users.ts';
import { type Campaigns, createCampaigns } from './campaigns/campaigns.ts';
import { type Core, openCore } from './core/core.ts';
import { createFindings, type Findings } from './findings/store.ts';
import { createHealth, type Health } from './health/health.ts';
import { createVersions, type Versions } from './health/versions.ts';
import { createIngest, type Ingest } from './ingest/ingest.ts';
import { createJobs, type Jobs } from './jobs/jobs.ts';
import { createJudging, type Judging } from './judging/judging.ts';
import { type Admission, createAdmission } from './link/admission.ts';
import { type Agents, createAgents } from './link/agents.ts';
import { createLinkWatch, type LinkWatch } from './link/watch.ts';
import { createLiveFeed, type LiveFeed } from './live/feed.ts';
import { createNodes, type Nodes } from './nodes/store.ts';
import { createSummaries, type Summaries } from './nodes/summaries.ts';
import { createOfflining, type Offlining } from './offlining/offlining.ts';
import { createRechecks, type Rechecks } from './rechecks/rechecks.ts';
import { createPresentRuns, type PresentRuns } from './runs/present.ts';
import { createRuns, type Runs } from './runs/store.ts';
import { createHooks, type Hooks } from './scheduler/hooks.ts';
import { createScheduling, type Scheduling } from './scheduler/scheduling.ts';
import { createSelfWatch, type SelfWatch } from './self-watch/self-watch.ts';
import { openTelemetry } from './telemetry/open.ts';
import type { TelemetryStore } from './telemetry/store.ts';

/** Enough to manage users and tokens. */
export interface AccessServices extends Core {
  audit: Audit;
  tokens: Tokens;
  users: Users;
  sessions: Sessions;
}

export interface Services extends AccessServices {
  sockets: Sockets;
  ingest: Ingest;
  telemetry: TelemetryStore;
  findings: Findings;
  nodes: Nodes;
  runs: Runs;
  presentRuns: PresentRuns;
  summaries: Summaries;
  admission: Admission;
  agents: Agents;
  scheduling: Scheduling;
  jobs: Jobs;
  health: Health;
  versions: Versions;
  hooks: Hooks;
  linkWatch: LinkWatch;
  live: LiveFeed;
  selfWatch: SelfWatch;
  rechecks: Rechecks;
  campaigns: Campaigns;
  offlining: Offlining;
  judging: Judging;
  silences: Silences;
  alerts: Alerts;
}

/** What a feature's factory takes: the core, and the features that it names. */
export type Needs<Name extends keyof Services> = Core & Pick<Services, Name>;

export async function openAccess(config: Config): Promise<AccessServices> {
  const core = await openCore(config);
  const audited = { ...core, audit: createAudit(core) };
  return {
    ...audited,
    tokens: createTokens(audited),
    users: createUsers(audited),
    sessions: createSessions(audited),
  };
}

type Factories = {
  [Name in Exclude<keyof Services, keyof AccessServices>]: (
    services: Services,
  ) => Services[Name] | Promise<Services[Name]>;
};

/** In order: a feature may need only those above it. */
const FEATURES: Factories = {
  sockets: createSockets,
  ingest: createIngest,
  findings: createFindings,
  nodes: createNodes,
  runs: createRuns,
  presentRuns: createPresentRuns,
  summaries: createSummaries,
  admission: createAdmission,
  agents: createAgents,
  scheduling: createScheduling,
  jobs: createJobs,
  health: createHealth,
  versions: createVersions,
  hooks: createHooks,
  linkWatch: createLinkWatch,
  live: createLiveFeed,
  // After those who judge readings: steps that follow its shared commit would all run in one burst.
  telemetry: openTelemetry,
  selfWatch: createSelfWatch,
  rechecks: createRechecks,
  judging: createJudging,
  campaigns: createCampaigns,
  offlining: createOfflining,
  silences: createSilences,
  alerts: createAlerts,
};

/** Opens the data folder and builds every feature. Nothing periodic runs until `lifecycle.start()`. */
export async function openServices(config: Config): Promise<Services> {
  const services = (await openAccess(config)) as Services;
  try {
    for (const [name, create] of Object.entries(FEATURES))
      Object.assign(services, { [name]: await create(services) });
  } catch (error) {
    await services.lifecycle.close();
    throw error;
  }
  return services;
}
