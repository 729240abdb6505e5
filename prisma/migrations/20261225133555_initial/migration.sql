-- CreateTable
CREATE TABLE "SentAlert" (
    "receiver" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "finding" JSONB NOT NULL,
    "sentAt" DATETIME NOT NULL,

    PRIMARY KEY ("receiver", "key")
);

-- CreateTable
CREATE TABLE "AlertDelivery" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "time" DATETIME NOT NULL,
    "receiver" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "error" TEXT
);

-- CreateTable
CREATE TABLE "Acknowledgement" (
    "finding" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "verdict" TEXT NOT NULL,
    "by" TEXT NOT NULL,
    "time" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "FindingNote" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "finding" INTEGER NOT NULL,
    "by" TEXT NOT NULL,
    "time" DATETIME NOT NULL,
    "text" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Silence" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "kind" TEXT NOT NULL,
    "nodes" TEXT,
    "code" TEXT,
    "startsAt" DATETIME NOT NULL,
    "endsAt" DATETIME NOT NULL,
    "reason" TEXT NOT NULL,
    "createdBy" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "time" DATETIME NOT NULL,
    "actor" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "detail" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "User" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "role" TEXT NOT NULL,
    "passwordHash" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Token" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "hash" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "nodes" TEXT,
    "createdAt" DATETIME NOT NULL,
    "createdBy" TEXT NOT NULL,
    "revokedAt" DATETIME
);

-- CreateTable
CREATE TABLE "Session" (
    "hash" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "origin" TEXT NOT NULL,
    "isLink" BOOLEAN NOT NULL DEFAULT false,
    "expiresAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Finding" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "source" TEXT NOT NULL,
    "node" TEXT,
    "gpu" INTEGER,
    "uuid" TEXT,
    "code" TEXT NOT NULL,
    "subject" TEXT,
    "verdict" TEXT NOT NULL,
    "message" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "evidence" JSONB NOT NULL,
    "count" INTEGER,
    "simulated" BOOLEAN NOT NULL,
    "openedAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    "closedAt" DATETIME
);

-- CreateTable
CREATE TABLE "NodeHealth" (
    "node" TEXT NOT NULL PRIMARY KEY,
    "revision" INTEGER NOT NULL,
    "health" JSONB NOT NULL,
    "inventory" JSONB NOT NULL
);

-- CreateTable
CREATE TABLE "FaultEvent" (
    "node" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "timeMs" REAL NOT NULL,
    "uuid" TEXT,
    "harmless" BOOLEAN NOT NULL,
    "detail" JSONB NOT NULL,

    PRIMARY KEY ("node", "id")
);

-- CreateTable
CREATE TABLE "InventoryChange" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "node" TEXT NOT NULL,
    "timeMs" REAL NOT NULL,
    "kind" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "uuid" TEXT,
    "gpu" JSONB
);

-- CreateTable
CREATE TABLE "ImportedFile" (
    "digest" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "importedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Baseline" (
    "campaign" TEXT NOT NULL PRIMARY KEY,
    "pinnedAt" DATETIME NOT NULL,
    "pinnedBy" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Node" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "simulated" BOOLEAN NOT NULL DEFAULT false,
    "contactAt" DATETIME,
    "agentVersion" TEXT,
    "spoolDirectory" TEXT,
    "reading" JSONB,
    "readingAt" DATETIME
);

-- CreateTable
CREATE TABLE "Recheck" (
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

-- CreateTable
CREATE TABLE "RecheckTarget" (
    "recheckId" TEXT NOT NULL,
    "node" TEXT NOT NULL,
    "peer" TEXT,
    "state" TEXT NOT NULL,
    "detail" TEXT NOT NULL,
    "job" TEXT,
    "startedAt" DATETIME,
    "updatedAt" DATETIME NOT NULL,

    PRIMARY KEY ("recheckId", "node"),
    CONSTRAINT "RecheckTarget_recheckId_fkey" FOREIGN KEY ("recheckId") REFERENCES "Recheck" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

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
CREATE TABLE "Run" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "id" TEXT NOT NULL,
    "node" TEXT NOT NULL,
    "probe" TEXT NOT NULL,
    "time" DATETIME NOT NULL,
    "nodeTime" DATETIME NOT NULL,
    "receivedAt" DATETIME NOT NULL,
    "outcome" TEXT NOT NULL,
    "verdict" TEXT NOT NULL,
    "recheck" TEXT,
    "simulated" BOOLEAN NOT NULL,
    "origin" TEXT NOT NULL,
    "detail" JSONB NOT NULL
);

-- CreateTable
CREATE TABLE "Measurement" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "runSeq" INTEGER NOT NULL,
    "node" TEXT NOT NULL,
    "gpu" INTEGER,
    "uuid" TEXT,
    "model" TEXT,
    "metric" TEXT NOT NULL,
    "labels" TEXT NOT NULL,
    "timeMs" REAL NOT NULL,
    "value" REAL NOT NULL,
    "unit" TEXT NOT NULL,
    "simulated" BOOLEAN NOT NULL,
    CONSTRAINT "Measurement_runSeq_fkey" FOREIGN KEY ("runSeq") REFERENCES "Run" ("seq") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "LatestRun" (
    "node" TEXT NOT NULL,
    "slot" TEXT NOT NULL,
    "done" BOOLEAN NOT NULL,
    "runSeq" INTEGER NOT NULL,
    "timeMs" REAL NOT NULL,

    PRIMARY KEY ("node", "slot", "done")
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

-- CreateIndex
CREATE INDEX "FindingNote_finding_idx" ON "FindingNote"("finding");

-- CreateIndex
CREATE INDEX "Silence_endsAt_idx" ON "Silence"("endsAt");

-- CreateIndex
CREATE UNIQUE INDEX "Token_hash_key" ON "Token"("hash");

-- CreateIndex
CREATE INDEX "Session_origin_idx" ON "Session"("origin");

-- CreateIndex
CREATE INDEX "Finding_closedAt_idx" ON "Finding"("closedAt");

-- CreateIndex
CREATE INDEX "Finding_node_openedAt_idx" ON "Finding"("node", "openedAt");

-- CreateIndex
CREATE INDEX "Finding_uuid_idx" ON "Finding"("uuid");

-- CreateIndex
CREATE INDEX "FaultEvent_node_timeMs_idx" ON "FaultEvent"("node", "timeMs");

-- CreateIndex
CREATE INDEX "FaultEvent_uuid_timeMs_idx" ON "FaultEvent"("uuid", "timeMs");

-- CreateIndex
CREATE INDEX "InventoryChange_node_timeMs_idx" ON "InventoryChange"("node", "timeMs");

-- CreateIndex
CREATE INDEX "InventoryChange_uuid_timeMs_idx" ON "InventoryChange"("uuid", "timeMs");

-- CreateIndex
CREATE INDEX "Recheck_createdAt_idx" ON "Recheck"("createdAt");

-- CreateIndex
CREATE INDEX "Recheck_campaign_createdAt_idx" ON "Recheck"("campaign", "createdAt");

-- CreateIndex
CREATE INDEX "RecheckTarget_state_idx" ON "RecheckTarget"("state");

-- CreateIndex
CREATE INDEX "RecheckTarget_node_idx" ON "RecheckTarget"("node");

-- CreateIndex
CREATE INDEX "Campaign_createdAt_idx" ON "Campaign"("createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "Run_id_key" ON "Run"("id");

-- CreateIndex
CREATE INDEX "Run_node_time_idx" ON "Run"("node", "time");

-- CreateIndex
CREATE INDEX "Run_node_probe_time_idx" ON "Run"("node", "probe", "time");

-- CreateIndex
CREATE UNIQUE INDEX "Run_recheck_node_probe_key" ON "Run"("recheck", "node", "probe");

-- CreateIndex
CREATE INDEX "Measurement_runSeq_idx" ON "Measurement"("runSeq");

-- CreateIndex
CREATE INDEX "Measurement_node_metric_timeMs_idx" ON "Measurement"("node", "metric", "timeMs");

-- CreateIndex
CREATE INDEX "Measurement_metric_timeMs_idx" ON "Measurement"("metric", "timeMs");

-- CreateIndex
CREATE INDEX "Measurement_uuid_metric_timeMs_idx" ON "Measurement"("uuid", "metric", "timeMs");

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
