#define _GNU_SOURCE
#include "placement.h"

#include <mpi.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  char host[kNameBytes];
  char node[kNameBytes];
  cpu_set_t allowed;
} Rank;

// The lowest CPU of the same core.
static int coreOf(int cpu) {
  char path[96];
  snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", cpu);
  FILE* file = fopen(path, "r");
  if (!file) return cpu;
  int core = cpu;
  if (fscanf(file, "%d", &core) != 1) core = cpu;
  fclose(file);
  return core;
}

// The first allowed CPU on another core than `taken`, else on another thread of it, else `taken` itself.
static int chooseCpu(const cpu_set_t* allowed, int taken) {
  int fallback = taken;
  for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
    if (!CPU_ISSET(cpu, allowed) || cpu == taken) continue;
    if (taken < 0 || coreOf(cpu) != coreOf(taken)) return cpu;
    fallback = cpu;
  }
  return fallback;
}

Placement placeRanks(int rank) {
  Rank own = {0};
  gethostname(own.host, kNameBytes - 1);
  const char* slurmName = getenv("SLURMD_NODENAME");
  snprintf(own.node, kNameBytes, "%s", slurmName ? slurmName : own.host);
  sched_getaffinity(0, sizeof own.allowed, &own.allowed);
  Rank ranks[2];
  MPI_Allgather(&own, sizeof own, MPI_BYTE, ranks, sizeof own, MPI_BYTE, MPI_COMM_WORLD);

  Placement placement = {.isOneHost = strcmp(ranks[0].host, ranks[1].host) == 0};
  for (int each = 0; each < 2; each++) memcpy(placement.nodes[each], ranks[each].node, kNameBytes);
  if (!placement.isOneHost) return placement;

  // Latency differs severalfold between pairs of cores, so every run takes the same pair.
  int cpus[2] = {chooseCpu(&ranks[0].allowed, -1)};
  cpus[1] = chooseCpu(&ranks[1].allowed, cpus[0]);
  if (cpus[rank] < 0) return placement;
  cpu_set_t pinned;
  CPU_ZERO(&pinned);
  CPU_SET(cpus[rank], &pinned);
  sched_setaffinity(0, sizeof pinned, &pinned);
  placement.sharesCpu = cpus[0] == cpus[1];
  return placement;
}
