// Times messages between exactly two ranks. Rank 0 prints lines of "gpuvitals KEY VALUE", which the agent
// picks out from whatever the launcher and the library print.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "exchange.h"
#include "placement.h"

enum { kFirstSizeArgument = 4, kUsageExit = 2 };

static const char kUsage[] = "usage: pingpong host|device|device-unchecked PASSES ROUND_TRIPS BYTES...";

// For what both ranks find alike, so that both can leave in good order.
static void leaveTogether(int rank, const char* key, const char* reason) {
  if (rank == 0) printf("gpuvitals %s %s\n", key, reason);
  fflush(stdout);
  MPI_Finalize();
  exit(kUsageExit);
}

static void requireTwoRanks(int rank) {
  int ranks = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (ranks == 2) return;
  char reason[192];
  snprintf(reason, sizeof reason, "The ping-pong needs exactly 2 ranks, and was started with %d.%s", ranks,
           ranks == 1 ? " A launcher of another MPI starts each rank alone." : "");
  leaveTogether(rank, "error", reason);
}

static Buffer allocateBuffer(int rank, const Placement* placement, const char* kind, size_t bytes) {
  if (strcmp(kind, "device") == 0 && !isCudaAware()) {
    leaveTogether(rank, "skipped", "This MPI does not say that it is CUDA-aware.");
  }
  Buffer buffer;
  const char* error = strcmp(kind, "host") == 0
                          ? allocateHostBuffer(&buffer, bytes)
                          : allocateDeviceBuffer(&buffer, bytes, placement->isOneHost ? rank : 0);
  if (error) {
    printf("gpuvitals error Rank %d on %s has no buffer: %s.\n", rank, placement->nodes[rank], error);
    fflush(stdout);
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  }
  return buffer;
}

static void printSetup(const Placement* placement) {
  char library[MPI_MAX_LIBRARY_VERSION_STRING];
  int length = 0;
  MPI_Get_library_version(library, &length);
  printf("gpuvitals library %.*s\n", (int)strcspn(library, "\n"), library);
  printf("gpuvitals nodes %s %s\n", placement->nodes[0], placement->nodes[1]);
  printf("gpuvitals shares-cpu %d\n", placement->sharesCpu);
  printf("gpuvitals tick %g\n", MPI_Wtick());
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  // Printing between sizes would wake the launcher, which then takes a rank's core.
  static char output[1 << 18];
  setvbuf(stdout, output, _IOFBF, sizeof output);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  requireTwoRanks(rank);
  if (argc <= kFirstSizeArgument || atoi(argv[3]) < 1) leaveTogether(rank, "error", kUsage);
  const int passes = atoi(argv[2]);
  const int roundTrips = atoi(argv[3]);
  int mostBytes = 0;
  for (int argument = kFirstSizeArgument; argument < argc; argument++) {
    if (atoi(argv[argument]) > mostBytes) mostBytes = atoi(argv[argument]);
  }

  const Placement placement = placeRanks(rank);
  const Link link = {allocateBuffer(rank, &placement, argv[1], mostBytes), placement.sharesCpu};
  if (rank == 0) printSetup(&placement);
  for (int pass = 1; pass <= passes; pass++) {
    for (int argument = kFirstSizeArgument; argument < argc; argument++) {
      const int bytes = atoi(argv[argument]);
      if (rank == 0) {
        const Timing timing = timeSize(&link, bytes, roundTrips);
        printf("gpuvitals time %d %d %.4f %zu\n", pass, bytes, timing.timeUs, timing.changedBytes);
      } else {
        echoSize(&link, bytes);
      }
    }
  }
  fflush(stdout);
  MPI_Finalize();
  return EXIT_SUCCESS;
}
