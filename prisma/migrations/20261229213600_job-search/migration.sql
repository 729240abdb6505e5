-- Prisma's schema cannot state an index on an expression.
CREATE INDEX "Job_lower_id_idx" ON "Job"(lower("id"));
CREATE INDEX "Job_lower_user_idx" ON "Job"(lower("user"));
CREATE INDEX "Job_lower_name_idx" ON "Job"(lower("name"));
