// The messages between the two ranks: rank 0 leads, and rank 1 sends back whatever it gets.
#pragma once

#include "buffer.h"

typedef struct {
  Buffer buffer;
  int sharesCpu;
} Link;

typedef struct {
  // Half a round trip.
  double timeUs;
  size_t changedBytes;
} Timing;

Timing timeSize(const Link* link, int bytes, int roundTrips);

// Rank 1's side of one `timeSize`.
void echoSize(const Link* link, int bytes);
