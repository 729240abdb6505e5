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
CREATE TABLE "Baseline" (
    "recheck" TEXT NOT NULL PRIMARY KEY,
    "pinnedAt" DATETIME NOT NULL,
    "pinnedBy" TEXT NOT NULL
);

-- CreateIndex
CREATE INDEX "FindingNote_finding_idx" ON "FindingNote"("finding");

-- CreateIndex
CREATE INDEX "Silence_endsAt_idx" ON "Silence"("endsAt");
