-- CreateTable
CREATE TABLE "ImportedFile" (
    "digest" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "importedAt" DATETIME NOT NULL
);
