-- AlterTable
ALTER TABLE "RecheckTarget" ADD COLUMN "job" TEXT;
ALTER TABLE "RecheckTarget" ADD COLUMN "peer" TEXT;
ALTER TABLE "RecheckTarget" ADD COLUMN "startedAt" DATETIME;

-- CreateTable
CREATE TABLE "Campaign" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "nodes" TEXT NOT NULL,
    "choice" JSONB NOT NULL,
    "concurrency" INTEGER NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "createdBy" TEXT NOT NULL,
    "concludedAt" DATETIME,
    "cancelledAt" DATETIME,
    "signedBy" TEXT,
    "signedAt" DATETIME,
    "signedNote" TEXT,
    "signed" JSONB
);

-- CreateTable
CREATE TABLE "Job" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "user" TEXT NOT NULL,
    "mpsRequested" BOOLEAN NOT NULL,
    "simulated" BOOLEAN NOT NULL,
    "startedAt" DATETIME NOT NULL,
    "endedAt" DATETIME,
    "exitCode" INTEGER,
    "note" TEXT
);

-- CreateTable
CREATE TABLE "JobNode" (
    "jobId" TEXT NOT NULL,
    "node" TEXT NOT NULL,

    PRIMARY KEY ("jobId", "node"),
    CONSTRAINT "JobNode_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Outage" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "node" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "by" TEXT NOT NULL,
    "automatic" BOOLEAN NOT NULL,
    "kept" TEXT,
    "startedAt" DATETIME NOT NULL,
    "endedAt" DATETIME
);

-- CreateTable
CREATE TABLE "ReturnAttempt" (
    "recheck" TEXT NOT NULL PRIMARY KEY,
    "node" TEXT NOT NULL,
    "by" TEXT NOT NULL,
    "time" DATETIME NOT NULL,
    "despiteFindings" BOOLEAN NOT NULL,
    "state" TEXT NOT NULL,
    "detail" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "OfflineDecision" (
    "finding" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "node" TEXT NOT NULL,
    "time" DATETIME NOT NULL,
    "simulated" BOOLEAN NOT NULL,
    "outcome" TEXT NOT NULL,
    "detail" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "LatestHookRun" (
    "node" TEXT NOT NULL,
    "probe" TEXT NOT NULL,
    "run" TEXT NOT NULL,
    "time" DATETIME NOT NULL,

    PRIMARY KEY ("node", "probe")
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Recheck" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "createdAt" DATETIME NOT NULL,
    "createdBy" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "cancelledBy" TEXT,
    "probes" JSONB NOT NULL,
    "siteMps" TEXT,
    "concurrency" INTEGER,
    "lowPriority" BOOLEAN NOT NULL,
    "campaign" TEXT
);
INSERT INTO "new_Recheck" ("createdAt", "createdBy", "id", "probes") SELECT "createdAt", "createdBy", "id", "probes" FROM "Recheck";
DROP TABLE "Recheck";
ALTER TABLE "new_Recheck" RENAME TO "Recheck";
CREATE INDEX "Recheck_createdAt_idx" ON "Recheck"("createdAt");
CREATE INDEX "Recheck_campaign_createdAt_idx" ON "Recheck"("campaign", "createdAt");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "Campaign_createdAt_idx" ON "Campaign"("createdAt");

-- CreateIndex
CREATE INDEX "Job_startedAt_idx" ON "Job"("startedAt");

-- CreateIndex
CREATE INDEX "Job_endedAt_idx" ON "Job"("endedAt");

-- CreateIndex
CREATE INDEX "JobNode_node_idx" ON "JobNode"("node");

-- CreateIndex
CREATE INDEX "Outage_node_idx" ON "Outage"("node");

-- CreateIndex
CREATE INDEX "Outage_endedAt_idx" ON "Outage"("endedAt");

-- CreateIndex
CREATE INDEX "ReturnAttempt_node_time_idx" ON "ReturnAttempt"("node", "time");

-- CreateIndex
CREATE INDEX "ReturnAttempt_state_idx" ON "ReturnAttempt"("state");

-- CreateIndex
CREATE INDEX "OfflineDecision_time_idx" ON "OfflineDecision"("time");
