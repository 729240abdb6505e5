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
    "probes" JSONB NOT NULL
);

-- CreateTable
CREATE TABLE "RecheckTarget" (
    "recheckId" TEXT NOT NULL,
    "node" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "detail" TEXT NOT NULL,
    "updatedAt" DATETIME NOT NULL,

    PRIMARY KEY ("recheckId", "node"),
    CONSTRAINT "RecheckTarget_recheckId_fkey" FOREIGN KEY ("recheckId") REFERENCES "Recheck" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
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
CREATE INDEX "Recheck_createdAt_idx" ON "Recheck"("createdAt");

-- CreateIndex
CREATE INDEX "RecheckTarget_state_idx" ON "RecheckTarget"("state");

-- CreateIndex
CREATE INDEX "RecheckTarget_node_idx" ON "RecheckTarget"("node");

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
