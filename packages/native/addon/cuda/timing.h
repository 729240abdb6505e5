#pragma once

#include <algorithm>
#include <vector>

#include "runtime.h"

namespace gpuvitals {

inline double quantile(std::vector<double> values, double fraction) {
  const auto at = values.begin() + static_cast<size_t>(fraction * (values.size() - 1) + 0.5);
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

// The GPU's own time for each of `samples` calls of `enqueue`. They all queue up behind an untimed one,
// which warms the path and keeps the host's delays out of the numbers.
template <typename Enqueue>
std::vector<double> timeOnGpuS(int samples, Enqueue enqueue) {
  std::vector<Event> marks;
  for (int mark = 0; mark <= samples; mark++) marks.push_back(createEvent());
  for (const Event& mark : marks) {
    enqueue();
    CUDA_CHECK(cudaEventRecord(mark.get()));
  }
  CUDA_CHECK(cudaEventSynchronize(marks.back().get()));
  std::vector<double> timesS;
  for (int sample = 0; sample < samples; sample++) {
    float elapsedMs = 0;
    CUDA_CHECK(cudaEventElapsedTime(&elapsedMs, marks[sample].get(), marks[sample + 1].get()));
    timesS.push_back(elapsedMs / 1e3);
  }
  return timesS;
}

}  // namespace gpuvitals
