-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Baseline" (
    "campaign" TEXT NOT NULL PRIMARY KEY,
    "pinnedAt" DATETIME NOT NULL,
    "pinnedBy" TEXT NOT NULL
);
INSERT INTO "new_Baseline" ("pinnedAt", "pinnedBy") SELECT "pinnedAt", "pinnedBy" FROM "Baseline";
DROP TABLE "Baseline";
ALTER TABLE "new_Baseline" RENAME TO "Baseline";
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;
