#pragma once

#include <string>
#include <vector>

namespace gpuvitals {

// A kernel's report has an entry for each SM, by %smid.
constexpr int kMostSms = 1024;
constexpr unsigned kSmReached = 1, kSmWrong = 2;

struct RateLaunch {
  // The SM that starts from a wrong value, or -1.
  int plantedSm;
  unsigned* report;
};

struct RateKernel {
  std::string name;
  // The GPU code that has its instruction, as __CUDA_ARCH__ counts.
  int firstArch, lastArch;
  // Queues one block on each SM, for about 2 ms, and gives the operations that they will do.
  double (*launch)(const RateLaunch&);
};

// In the order in which they run: each precision from its slowest instruction to its fastest.
const std::vector<RateKernel>& rateKernels();

// The code that the driver chose for the current GPU, which may be older than the GPU.
int loadedArch();

}  // namespace gpuvitals
