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

-- CreateIndex
CREATE INDEX "FaultEvent_node_timeMs_idx" ON "FaultEvent"("node", "timeMs");

-- CreateIndex
CREATE INDEX "FaultEvent_uuid_timeMs_idx" ON "FaultEvent"("uuid", "timeMs");

-- CreateIndex
CREATE INDEX "InventoryChange_node_timeMs_idx" ON "InventoryChange"("node", "timeMs");

-- CreateIndex
CREATE INDEX "InventoryChange_uuid_timeMs_idx" ON "InventoryChange"("uuid", "timeMs");
