// Prints cuBLAS's rates for 8192 x 8192 products of random matrices, in TFLOP/s.
//   nvcc -O2 -I packages/native/addon/cuda bench/probes/cublas-rates.cu -lcublas -o cublas-rates
#include <cublas_v2.h>
#include <cuda_bf16.h>

#include <cstdio>

#include "pattern.h"
#include "timing.h"

using namespace gpuvitals;

constexpr int kSide = 8192;
constexpr size_t kElements = size_t{kSide} * kSide;

template <typename Element>
__global__ void fill(Element* elements) {
  const size_t index = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
  elements[index] = static_cast<int64_t>(Pattern{5}.at(Pattern{6}.at(index))) * 0x1p-63;
}

template <typename Element, typename Scale>
void report(const char* name, cublasHandle_t handle, cudaDataType type, cublasComputeType_t computeType) {
  const auto matrices = allocateDevice<Element>(3 * kElements);
  fill<<<3 * kElements / 256, 256>>>(matrices.get());
  checkLaunch("fill");
  const Scale one = 1, zero = 0;
  double bestS = 1e9;
  for (const cublasOperation_t left : {CUBLAS_OP_N, CUBLAS_OP_T}) {
    const auto timesS = timeOnGpuS(7, [&] {
      const cublasStatus_t status =
          cublasGemmEx(handle, left, CUBLAS_OP_N, kSide, kSide, kSide, &one, &matrices[0], type, kSide,
                       &matrices[kElements], type, kSide, &zero, &matrices[2 * kElements], type, kSide,
                       computeType, CUBLAS_GEMM_DEFAULT);
      if (status != CUBLAS_STATUS_SUCCESS) throw std::runtime_error(cublasGetStatusString(status));
    });
    bestS = std::min(bestS, quantile(timesS, 0.5));
  }
  std::printf("%s %.2f\n", name, 2.0 * kElements * kSide / bestS / 1e12);
}

int main() {
  cublasHandle_t handle;
  if (cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS) return 1;
  // BF16 is the first to meet the power limit, so it gets the cool GPU.
  report<__nv_bfloat16, float>("BF16", handle, CUDA_R_16BF, CUBLAS_COMPUTE_32F);
  report<float, float>("FP32", handle, CUDA_R_32F, CUBLAS_COMPUTE_32F);
  report<double, double>("FP64", handle, CUDA_R_64F, CUBLAS_COMPUTE_64F);
}
