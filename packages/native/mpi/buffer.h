// The message buffer, in host or in GPU memory.
#pragma once

#include <stddef.h>

typedef struct {
  // What MPI is given.
  void* message;
  // The same memory, or for a device buffer its stand-in on the host.
  unsigned char* host;
} Buffer;

// Each returns NULL, or what went wrong.
const char* allocateHostBuffer(Buffer* buffer, size_t bytes);
const char* allocateDeviceBuffer(Buffer* buffer, size_t bytes, int localRank);

// Whether the MPI library says that it takes device pointers.
int isCudaAware(void);

// Fills the message with a pattern that differs for each seed.
void fillMessage(const Buffer* buffer, size_t bytes, unsigned seed);
size_t countChangedBytes(const Buffer* buffer, size_t bytes, unsigned seed);
