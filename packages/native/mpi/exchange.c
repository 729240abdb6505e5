#include "exchange.h"

#include <mpi.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

enum { kEchoTag, kStopTag };
enum { kWarmUpTrips = 32, kLeastBatches = 3, kMostBatches = 10 };
enum { kSuspectJump = 4, kMostTries = 6, kResyncUs = 700 };

// Huge messages, and a machine with no core free, get fewer round trips rather than minutes.
static const double kBudgetPerTripS = 400e-6;
static const double kWarmUpBudgetS = 5e-3;

// MPI waits by spinning, which on a shared CPU would last out the time slice.
static void yieldUntilDone(MPI_Request* request, MPI_Status* status) {
  int isDone = 0;
  for (MPI_Test(request, &isDone, status); !isDone; MPI_Test(request, &isDone, status)) sched_yield();
}

static void sendTo(int peer, const Link* link, int bytes, int tag) {
  if (link->sharesCpu) {
    MPI_Request request;
    MPI_Isend(link->buffer.message, bytes, MPI_BYTE, peer, tag, MPI_COMM_WORLD, &request);
    yieldUntilDone(&request, MPI_STATUS_IGNORE);
  } else {
    MPI_Send(link->buffer.message, bytes, MPI_BYTE, peer, tag, MPI_COMM_WORLD);
  }
}

// Returns the message's tag.
static int receiveFrom(int peer, const Link* link, int bytes) {
  MPI_Status status;
  if (link->sharesCpu) {
    MPI_Request request;
    MPI_Irecv(link->buffer.message, bytes, MPI_BYTE, peer, MPI_ANY_TAG, MPI_COMM_WORLD, &request);
    yieldUntilDone(&request, &status);
  } else {
    MPI_Recv(link->buffer.message, bytes, MPI_BYTE, peer, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
  }
  return status.MPI_TAG;
}

static size_t verifyRoundTrip(const Link* link, int bytes) {
  static unsigned seed = 0;
  seed += 2;
  fillMessage(&link->buffer, bytes, seed);
  sendTo(1, link, bytes, kEchoTag);
  // Else a reply that wrote nothing would pass.
  fillMessage(&link->buffer, bytes, seed + 1);
  receiveFrom(1, link, bytes);
  return countChangedBytes(&link->buffer, bytes, seed);
}

// Seconds a round trip.
static double timeTrips(const Link* link, int bytes, int trips) {
  const double startS = MPI_Wtime();
  for (int trip = 0; trip < trips; trip++) {
    sendTo(1, link, bytes, kEchoTag);
    receiveFrom(1, link, bytes);
  }
  return (MPI_Wtime() - startS) / trips;
}

// Returns the fastest round trip, in seconds.
static double warmUp(const Link* link, int bytes) {
  const double endS = MPI_Wtime() + kWarmUpBudgetS;
  double fastestS = timeTrips(link, bytes, 1);
  for (int trip = 1; trip < kWarmUpTrips && MPI_Wtime() < endS; trip++) {
    const double tripS = timeTrips(link, bytes, 1);
    if (tripS < fastestS) fastestS = tripS;
  }
  return fastestS;
}

static int compareTimes(const void* left, const void* right) {
  const double difference = *(const double*)left - *(const double*)right;
  return (difference > 0) - (difference < 0);
}

// The lower quartile over batches of round trips. Interruptions only add time, and one would spoil a mean.
static double timeBatches(const Link* link, int bytes, int roundTrips) {
  const int isSlow = warmUp(link, bytes) > kBudgetPerTripS;
  const int batchTrips = isSlow ? 1 : (roundTrips + kMostBatches - 1) / kMostBatches;
  const double endS = MPI_Wtime() + kBudgetPerTripS * roundTrips;

  double tripsS[kMostBatches];
  int batches = 0;
  while (batches < kMostBatches && batches * batchTrips < roundTrips) {
    tripsS[batches++] = timeTrips(link, bytes, batchTrips);
    if (batches >= kLeastBatches && MPI_Wtime() > endS) break;
  }
  qsort(tripsS, batches, sizeof *tripsS, compareTimes);
  return tripsS[batches / 4];
}

// On busy cores the ranks can fall out of step, so that each message waits for a time slice. A size that
// takes far longer than the one before is therefore timed again. A real jump stays.
static double timeInStep(const Link* link, int bytes, int roundTrips) {
  static double likelyS = 1e-6;
  const double suspectS = kSuspectJump * likelyS;
  double tripS = timeBatches(link, bytes, roundTrips);
  for (int tries = 1; tries < kMostTries && tripS > suspectS; tries++) {
    usleep(kResyncUs * tries);
    const double againS = timeBatches(link, bytes, roundTrips);
    if (againS < tripS) tripS = againS;
  }
  likelyS = tripS < suspectS ? tripS : suspectS;
  return tripS;
}

Timing timeSize(const Link* link, int bytes, int roundTrips) {
  Timing timing = {.changedBytes = verifyRoundTrip(link, bytes)};
  timing.timeUs = timeInStep(link, bytes, roundTrips) / 2 * 1e6;
  sendTo(1, link, 0, kStopTag);
  return timing;
}

void echoSize(const Link* link, int bytes) {
  while (receiveFrom(0, link, bytes) == kEchoTag) sendTo(0, link, bytes, kEchoTag);
}
