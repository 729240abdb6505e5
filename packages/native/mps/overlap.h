#pragma once

#include <cstdint>
#include <vector>

#include "runtime.h"

namespace gpuvitals {

// By the GPU's global timer, which all processes on one GPU share.
struct Slice {
  uint64_t startNs;
  uint64_t endNs;
};

struct SliceLog;

// Finds out when this process's kernel really has the GPU.
class SliceRecorder {
 public:
  // Loads the kernel too, so that `record` starts it at once.
  SliceRecorder();
  std::vector<Slice> record(uint64_t gpuTimeNs);

 private:
  DeviceArray<SliceLog> log_;
};

}  // namespace gpuvitals
