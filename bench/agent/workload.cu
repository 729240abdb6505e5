// Three workloads that a monitor might disturb. For each line "KIND SECONDS" it prints the steps a second.
#include <chrono>
#include <cstdio>
#include <iostream>
#include <string>

__global__ void spin(float* out, int rounds) {
  float value = threadIdx.x;
  for (int round = 0; round < rounds; round++) value = fmaf(value, 0.999f, 1.0f);
  if (value < 0) *out = value;
}

cudaError_t step(const std::string& kind) {
  if (kind == "allocation") {  // Goes through the kernel driver, and its locks, every time.
    void* memory;
    cudaError_t error = cudaMalloc(&memory, 4 << 20);
    return error ? error : cudaFree(memory);
  }
  if (kind == "launch")
    spin<<<1, 1>>>(nullptr, 0);
  else
    spin<<<2048, 256>>>(nullptr, 50'000);
  return cudaDeviceSynchronize();
}

int main() {
  using Clock = std::chrono::steady_clock;
  std::string kind;
  for (double seconds; std::cin >> kind >> seconds;) {
    long steps = 0;
    double elapsed = 0;
    for (auto start = Clock::now(); elapsed < seconds; steps++) {
      if (cudaError_t error = step(kind)) return std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
      elapsed = std::chrono::duration<double>(Clock::now() - start).count();
    }
    std::cout << std::to_string(steps / elapsed) << std::endl;
  }
}
