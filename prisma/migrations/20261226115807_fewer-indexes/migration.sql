-- DropIndex
DROP INDEX "Run_node_probe_timeMs_idx";
