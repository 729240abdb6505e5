#include "rate-units.cuh"
#include "rate.h"

namespace gpuvitals {
namespace {

constexpr int kThreads = 512;
constexpr int kAnyArch = 9999;

template <typename Unit>
__global__ void __launch_bounds__(kThreads, 1) rate(int steps, RateLaunch launch) {
  unsigned sm;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
  const Unit unit;
  typename Unit::Sum sums[Unit::kSums];
  for (int at = 0; at < Unit::kSums; at++) sums[at] = threadIdx.x + at;
  if (static_cast<int>(sm) == launch.plantedSm && threadIdx.x == 0) sums[0] += 1;

#pragma unroll 1
  for (int step = 0; step < steps; step++) unit.step(sums);

  bool isWrong = false;
  for (int at = 0; at < Unit::kSums; at++) isWrong |= sums[at] != threadIdx.x + at + steps * Unit::kGain;
  if (isWrong || threadIdx.x == 0) atomicOr(&launch.report[sm], isWrong ? kSmReached | kSmWrong : kSmReached);
}

// `kFlopsPerClock` is the most that any SM does with this instruction.
template <typename Unit, int kFlopsPerClock>
double launchRate(const RateLaunch& launch) {
  constexpr int64_t kClocks = 4'000'000;
  constexpr int kSteps = kClocks * kFlopsPerClock / (kThreads * Unit::kFlopsPerThread);
  static_assert(kSteps * Unit::kGain < 1 << 22, "The sums must stay exact in a float");
  // A block that takes all of an SM's shared memory leaves no room for a second, so each SM gets one.
  const int sharedBytes = deviceAttribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  const int sms = deviceAttribute(cudaDevAttrMultiProcessorCount);
  CUDA_CHECK(cudaFuncSetAttribute(rate<Unit>, cudaFuncAttributeMaxDynamicSharedMemorySize, sharedBytes));
  rate<Unit><<<sms, kThreads, sharedBytes>>>(kSteps, launch);
  checkLaunch("rate kernel");
  return static_cast<double>(sms) * kThreads * kSteps * Unit::kFlopsPerThread;
}

}  // namespace

const std::vector<RateKernel>& rateKernels() {
  static const std::vector<RateKernel> kernels{
      {"fp64-fma", 0, kAnyArch, launchRate<Fma<double, 25>, 128>},
      {"fp64-mma", 800, kAnyArch, launchRate<Fp64Mma, 128>},
      {"fp64-mma16", 900, kAnyArch, launchRate<Fp64Mma16, 256>},
      {"fp32-fma", 0, kAnyArch, launchRate<Fma<float, 11>, 256>},
      {"fp16-mma", 0, 750, launchRate<Fp16Mma, 1024>},
      {"bf16-mma", 800, kAnyArch, launchRate<Bf16Mma, 2048>},
      {"bf16-wgmma", 900, 900, launchRate<Bf16Wgmma, 4096>},
  };
  return kernels;
}

int loadedArch() {
  cudaFuncAttributes attributes;
  CUDA_CHECK(cudaFuncGetAttributes(&attributes, rate<Fma<float, 11>>));
  return 10 * attributes.ptxVersion;
}

}  // namespace gpuvitals

#if __CUDA_ARCH__ == 900 && !defined(__CUDA_ARCH_FEAT_SM90_ALL)
#error "For Hopper, name 90a in CMAKE_CUDA_ARCHITECTURES: plain 90 has no wgmma"
#endif
