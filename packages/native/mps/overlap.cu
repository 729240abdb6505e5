#include "overlap.h"

namespace gpuvitals {

constexpr int kMostSlices = 256;
// The timer ticks each microsecond or faster, so a longer jump means that another process had the GPU.
constexpr uint64_t kGapNs = 100'000;
// Ends the kernel even if the timer stands still: about two seconds.
constexpr long long kMostCycles = 4'000'000'000;

struct SliceLog {
  int count;
  Slice slices[kMostSlices];
};

namespace {

__device__ uint64_t globalTimeNs() {
  uint64_t timeNs;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(timeNs));
  return timeNs;
}

__global__ void recordSlices(SliceLog* log, uint64_t gpuTimeNs) {
  const long long firstCycle = clock64();
  int count = 0;
  uint64_t ranNs = 0;
  uint64_t startNs = globalTimeNs();
  uint64_t lastNs = startNs;
  while (ranNs < gpuTimeNs && count < kMostSlices - 1 && clock64() - firstCycle < kMostCycles) {
    const uint64_t nowNs = globalTimeNs();
    if (nowNs - lastNs > kGapNs) {
      log->slices[count++] = {startNs, lastNs};
      startNs = nowNs;
    } else {
      ranNs += nowNs - lastNs;
    }
    lastNs = nowNs;
  }
  log->slices[count++] = {startNs, lastNs};
  log->count = count;
}

}  // namespace

SliceRecorder::SliceRecorder() : log_(allocateDevice<SliceLog>(1)) { record(0); }

std::vector<Slice> SliceRecorder::record(uint64_t gpuTimeNs) {
  recordSlices<<<1, 1>>>(log_.get(), gpuTimeNs);
  checkLaunch("recordSlices");
  const SliceLog log = readDevice(log_.get());
  return {log.slices, log.slices + log.count};
}

}  // namespace gpuvitals
