// Where the two ranks run.
#pragma once

enum { kNameBytes = 256 };

typedef struct {
  // By rank.
  char nodes[2][kNameBytes];
  int isOneHost;
  // Both ranks have one and the same CPU, and must give it up to each other.
  int sharesCpu;
} Placement;

// Called by both ranks. On one host it pins them to a core each, out of those that they may use.
Placement placeRanks(int rank);
