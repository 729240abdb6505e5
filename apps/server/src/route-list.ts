import { alertRoutes } from './alerts/routes.ts';
import { silenceRoutes } from './alerts/silence-routes.ts';
import { auditRoutes } from './audit/routes.ts';
import { accessRoutes } from './auth/routes.ts';
import { signInRoutes } from './auth/sign-in-routes.ts';
import { campaignRoutes } from './campaigns/routes.ts';
import { exportRoutes } from './exports/routes.ts';
import { findingRoutes } from './findings/routes.ts';
import { fleetRoutes } from './fleet/routes.ts';
import { healthRoutes } from './health/routes.ts';
import { metaRoutes } from './http/meta-routes.ts';
import { pageRoutes } from './http/pages.ts';
import type { Routes } from './http/routes.ts';
import { importRoutes } from './imports/routes.ts';
import { jobRoutes } from './jobs/routes.ts';
import { baselineRoutes } from './judging/routes.ts';
import { linkRoutes } from './link/routes.ts';
import { liveRoutes } from './live/routes.ts';
import { metricsRoutes } from './metrics/routes.ts';
import { nodeRoutes } from './nodes/routes.ts';
import { offliningRoutes } from './offlining/routes.ts';
import { recheckRoutes } from './rechecks/routes.ts';
import { reportRoutes } from './reports/routes.ts';
import { runRoutes } from './runs/routes.ts';
import { schedulerRoutes } from './scheduler/routes.ts';
import { selfWatchRoutes } from './self-watch/routes.ts';
import { telemetryRoutes } from './telemetry/routes.ts';
import { trendRoutes } from './trends/routes.ts';

/** Each feature's routes, by the path that they lie under. */
export const ROUTES: Record<string, Routes[]> = {
  '/': [metaRoutes, metricsRoutes, pageRoutes],
  '/auth': [signInRoutes],
  '/api/v1': [
    nodeRoutes,
    fleetRoutes,
    runRoutes,
    telemetryRoutes,
    selfWatchRoutes,
    findingRoutes,
    healthRoutes,
    recheckRoutes,
    baselineRoutes,
    trendRoutes,
    alertRoutes,
    silenceRoutes,
    schedulerRoutes,
    jobRoutes,
    campaignRoutes,
    offliningRoutes,
    linkRoutes,
    liveRoutes,
    accessRoutes,
    auditRoutes,
    importRoutes,
    exportRoutes,
    reportRoutes,
  ],
};
