// The CUDA driver is opened at run time, so that building needs nothing but MPI.
#define _GNU_SOURCE
#include "buffer.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum { kPageBytes = 4096 };

static int (*copyMemory)(void* to, const void* from, size_t bytes);
static int (*synchronize)(void);

const char* allocateHostBuffer(Buffer* buffer, size_t bytes) {
  if (posix_memalign(&buffer->message, kPageBytes, bytes + 1) != 0) return "out of memory";
  buffer->host = memset(buffer->message, 0, bytes + 1);
  return NULL;
}

const char* allocateDeviceBuffer(Buffer* buffer, size_t bytes, int localRank) {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (!driver) return "no NVIDIA driver is installed";
  int (*init)(unsigned) = dlsym(driver, "cuInit");
  int (*countDevices)(int*) = dlsym(driver, "cuDeviceGetCount");
  int (*retainContext)(void**, int) = dlsym(driver, "cuDevicePrimaryCtxRetain");
  int (*setContext)(void*) = dlsym(driver, "cuCtxSetCurrent");
  int (*allocate)(void**, size_t) = dlsym(driver, "cuMemAlloc_v2");
  copyMemory = dlsym(driver, "cuMemcpy");
  synchronize = dlsym(driver, "cuCtxSynchronize");

  int devices = 0;
  if (init(0) || countDevices(&devices) || devices == 0) {
    return "CUDA offers no GPU. The launcher may have copied another node's CUDA_VISIBLE_DEVICES";
  }
  void* context = NULL;
  if (retainContext(&context, localRank % devices) || setContext(context)) return "the GPU refused a context";
  const char* error = allocateHostBuffer(buffer, bytes);
  if (error) return error;
  return allocate(&buffer->message, bytes + 1) ? "out of GPU memory" : NULL;
}

int isCudaAware(void) {
  int (*query)(void) = dlsym(RTLD_DEFAULT, "MPIX_Query_cuda_support");
  return query && query();
}

static unsigned char patternAt(size_t offset, unsigned seed) {
  return (unsigned char)(((unsigned)offset * 2654435761u >> 24) + seed);
}

// A copy from pageable memory may return before the device has the bytes.
static int copyAndWait(void* to, const void* from, size_t bytes) {
  return to != from && (copyMemory(to, from, bytes) || synchronize());
}

void fillMessage(const Buffer* buffer, size_t bytes, unsigned seed) {
  for (size_t offset = 0; offset < bytes; offset++) buffer->host[offset] = patternAt(offset, seed);
  // Should this copy fail, the bytes that come back are wrong, and are counted.
  copyAndWait(buffer->message, buffer->host, bytes);
}

size_t countChangedBytes(const Buffer* buffer, size_t bytes, unsigned seed) {
  if (copyAndWait(buffer->host, buffer->message, bytes)) return bytes;
  size_t changed = 0;
  for (size_t offset = 0; offset < bytes; offset++)
    changed += buffer->host[offset] != patternAt(offset, seed);
  return changed;
}
