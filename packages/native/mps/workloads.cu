// Each does a fixed amount of work, some tens of milliseconds' worth for one copy on a data-centre GPU.
#include "workloads.h"

#include <chrono>

#include "runtime.h"

namespace gpuvitals {
namespace {

constexpr int kComputeBlocks = 128;
constexpr int kComputeThreads = 128;
constexpr int kComputeSteps = 1'000'000;
constexpr int kComputeLaunches = 10;

// 128 MiB, more than any L2 cache.
constexpr size_t kStreamItems = size_t{8} << 20;
constexpr int kStreamThreads = 256;
constexpr int kStreamPasses = 200;

constexpr int kTinyLaunches = 2500;

__global__ void multiplyAndAdd(float4* items, int steps) {
  float4& item = items[blockIdx.x * blockDim.x + threadIdx.x];
  float value = item.x;
#pragma unroll 64
  for (int step = 0; step < steps; step++) value = fmaf(value, 0.999f, 0.5f);
  item.x = value;
}

__global__ void stream(float4* items) {
  const size_t index = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const float4 item = items[index];
  items[index] = {item.y + 1, item.z, item.w, item.x};
}

// Arithmetic on a problem too small to fill the GPU, which is what MPS is for.
void computeBound(float4* items) {
  for (int launch = 0; launch < kComputeLaunches; launch++) {
    multiplyAndAdd<<<kComputeBlocks, kComputeThreads>>>(items, kComputeSteps);
  }
}

// One copy alone takes all the memory bandwidth.
void memoryBound(float4* items) {
  for (int pass = 0; pass < kStreamPasses; pass++) {
    stream<<<kStreamItems / kStreamThreads, kStreamThreads>>>(items);
  }
}

// The host waits for each tiny kernel, so the GPU mostly idles.
void launchBound(float4* items) {
  for (int launch = 0; launch < kTinyLaunches; launch++) {
    multiplyAndAdd<<<1, 32>>>(items, 1);
    CUDA_CHECK(cudaStreamSynchronize(nullptr));
  }
}

auto findWorkload(const std::string& name) {
  if (name == "compute-bound") return computeBound;
  if (name == "memory-bound") return memoryBound;
  if (name == "launch-bound") return launchBound;
  throw std::invalid_argument("unknown command");
}

}  // namespace

double timeWorkload(const std::string& name) {
  const auto workload = findWorkload(name);
  // Never freed: the context goes with the process.
  static float4* const items = allocateZeroed<float4>(kStreamItems).release();
  const auto start = std::chrono::steady_clock::now();
  workload(items);
  checkLaunch(name.c_str());
  CUDA_CHECK(cudaDeviceSynchronize());
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace gpuvitals
