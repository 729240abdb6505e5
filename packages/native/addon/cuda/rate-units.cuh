// A struct for each arithmetic instruction. One `step` adds exactly `kGain` to each of a thread's sums, by
// large products that nearly cancel. All values are whole numbers that their type holds exactly, so one
// wrong product at any time spoils the final sum.
#pragma once

#include <mma.h>

#include <cstdint>

#include "pattern.h"

namespace gpuvitals {

// As wide as keeps the sums exact. Wide operands use more of each multiplier, and draw more power.
constexpr int kHalfBits = 7, kFp64Bits = 24;

__device__ inline int operand(unsigned key, int bits = kHalfBits) {
  return static_cast<int64_t>(Pattern{4}.at(key)) >> (63 - bits);
}

// a * b - (a + 1) * (b - 1) = 1, where b = a.
template <typename Real, int kBits>
struct Fma {
  using Sum = Real;
  static constexpr int kSums = 16, kRounds = 8, kGain = kRounds, kFlopsPerThread = kRounds * kSums * 4;
  Real middle, above, below;

  __device__ Fma() : middle(operand(threadIdx.x, kBits)), above(-middle - 1), below(middle - 1) {}

  __device__ void step(Real (&sums)[kSums]) const {
#pragma unroll
    for (int round = 0; round < kRounds; round++) {
      for (Real& sum : sums) sum = fma(middle, middle, sum);
      for (Real& sum : sums) sum = fma(above, below, sum);
    }
  }
};

// The matrix units add A * B and then (1 - A) * B, which leaves the sums of B's columns. B is made of pairs
// (v, 1 - v) down each column, so that is K / 2 in every element, wherever the instruction keeps it.

struct Fp64Mma {
  using Sum = double;
  static constexpr int kSums = 16, kGain = 2, kFlopsPerThread = kSums * 2 * 8 * 8 * 4 / 32;
  double a[2], b;

  __device__ Fp64Mma() {
    a[0] = operand(threadIdx.x, kFp64Bits);
    a[1] = 1 - a[0];
    const int value = operand(1000 + threadIdx.x / 2, kFp64Bits);
    b = threadIdx.x % 2 ? value : 1 - value;
  }

  __device__ void step(double (&sums)[kSums]) const {
#if __CUDA_ARCH__ >= 800
#pragma unroll
    for (int at = 0; at < 2 * kSums; at += 2) {
      double* d = sums + at % kSums;
      asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
          : "+d"(d[0]), "+d"(d[1])
          : "d"(a[at / kSums]), "d"(b));
    }
#endif
  }
};

// Hopper runs Ampere's shape at half its FP64 rate, and this one at the full rate.
struct Fp64Mma16 {
  using Sum = double;
  static constexpr int kSums = 16, kGain = 4, kFlopsPerThread = kSums / 2 * 2 * 16 * 8 * 8 / 32;
  double a[2][4], b[2];

  __device__ Fp64Mma16() {
    for (int part = 0; part < 4; part++) {
      a[0][part] = operand(4 * threadIdx.x + part, kFp64Bits);
      a[1][part] = 1 - a[0][part];
    }
    b[0] = operand(5000 + threadIdx.x, kFp64Bits);
    b[1] = 1 - b[0];
  }

  __device__ void step(double (&sums)[kSums]) const {
#if __CUDA_ARCH__ >= 900
#pragma unroll
    for (int at = 0; at < 2 * kSums; at += 4) {
      double* d = sums + at % kSums;
      const double* left = a[at / kSums];
      asm("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
          "{%0,%1,%2,%3};"
          : "+d"(d[0]), "+d"(d[1]), "+d"(d[2]), "+d"(d[3])
          : "d"(left[0]), "d"(left[1]), "d"(left[2]), "d"(left[3]), "d"(b[0]), "d"(b[1]));
    }
#endif
  }
};

// A BF16 is the upper half of a float.
__device__ inline uint32_t packBf16(float low, float high) {
  return __float_as_uint(low) >> 16 | (__float_as_uint(high) & 0xffff0000);
}

__device__ inline uint32_t columnPair(unsigned key) { return packBf16(operand(key), 1 - operand(key)); }

struct Bf16Rows {
  uint32_t a[2][4];

  __device__ Bf16Rows() {
    for (int part = 0; part < 4; part++) {
      const int low = operand(8 * threadIdx.x + part), high = operand(8 * threadIdx.x + part + 4);
      a[0][part] = packBf16(low, high);
      a[1][part] = packBf16(1 - low, 1 - high);
    }
  }
};

struct Bf16Mma : Bf16Rows {
  using Sum = float;
  static constexpr int kSums = 32, kGain = 8, kFlopsPerThread = kSums / 2 * 2 * 16 * 8 * 16 / 32;
  uint32_t b[2];

  __device__ Bf16Mma() : b{columnPair(5000 + threadIdx.x), columnPair(6000 + threadIdx.x)} {}

  __device__ void step(float (&sums)[kSums]) const {
#if __CUDA_ARCH__ >= 800
#pragma unroll
    for (int at = 0; at < 2 * kSums; at += 4) {
      float* d = sums + at % kSums;
      const uint32_t* left = a[at / kSums];
      asm("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
          "{%0,%1,%2,%3};"
          : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
          : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "r"(b[0]), "r"(b[1]));
    }
#endif
  }
};

extern __shared__ __align__(128) uint32_t sharedWords[];

// Four warps multiply 64 x 16 from registers by 16 x 128 from shared memory.
struct Bf16Wgmma : Bf16Rows {
  using Sum = float;
  static constexpr int kSums = 64, kTiles = 4, kGain = 8 * kTiles, kTileWords = 16 * 128 / 2;
  static constexpr int kFlopsPerThread = 2 * kTiles * 2 * 64 * 128 * 16 / 128;

  __device__ Bf16Wgmma() {
    for (int word = threadIdx.x; word < kTiles * kTileWords; word += blockDim.x) {
      sharedWords[word] = columnPair(5000 + word);
    }
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
#endif
    __syncthreads();
  }

  // The tile's address, and the strides between its 8 x 8 blocks along K and along N, all in 16 bytes.
  __device__ static uint64_t describeTile(int tile) {
    const uint64_t address = __cvta_generic_to_shared(sharedWords + tile * kTileWords);
    return address / 16 | uint64_t{128 / 16} << 16 | uint64_t{256 / 16} << 32;
  }

#define FOUR_SUMS(at) "+f"(sums[at]), "+f"(sums[at + 1]), "+f"(sums[at + 2]), "+f"(sums[at + 3])
#define SIXTEEN_SUMS(at) FOUR_SUMS(at), FOUR_SUMS(at + 4), FOUR_SUMS(at + 8), FOUR_SUMS(at + 12)

  __device__ void step(float (&sums)[kSums]) const {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
    for (int product = 0; product < 2 * kTiles; product++) {
      const uint32_t* left = a[product / kTiles];
      asm volatile(
          "wgmma.mma_async.sync.aligned.m64n128k16.f32.bf16.bf16 "
          "{%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,%16,%17,%18,%19,%20,%21,%22,%23,"
          "%24,%25,%26,%27,%28,%29,%30,%31,%32,%33,%34,%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,"
          "%46,%47,%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63}, "
          "{%64,%65,%66,%67}, %68, 1, 1, 1, 0;"
          : SIXTEEN_SUMS(0), SIXTEEN_SUMS(16), SIXTEEN_SUMS(32), SIXTEEN_SUMS(48)
          : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "l"(describeTile(product % kTiles)));
    }
    asm volatile("wgmma.commit_group.sync.aligned;\n wgmma.wait_group.sync.aligned 0;"
                 : SIXTEEN_SUMS(0), SIXTEEN_SUMS(16), SIXTEEN_SUMS(32), SIXTEEN_SUMS(48)::"memory");
#endif
  }
};

// For Volta and Turing, which have no BF16.
struct Fp16Mma {
  using Sum = float;
  static constexpr int kSums = 32, kGain = 8, kFlopsPerThread = kSums / 4 * 2 * 16 * 16 * 16 / 32;
  nvcuda::wmma::fragment<nvcuda::wmma::matrix_a, 16, 16, 16, half, nvcuda::wmma::row_major> a[2];
  nvcuda::wmma::fragment<nvcuda::wmma::matrix_b, 16, 16, 16, half, nvcuda::wmma::col_major> b;

  __device__ Fp16Mma() {
    auto* matrices = reinterpret_cast<half(*)[256]>(sharedWords);
    if (const int at = threadIdx.x; at < 256) {
      const int left = operand(at), right = operand(1000 + at / 2);
      matrices[0][at] = __int2half_rn(left);
      matrices[1][at] = __int2half_rn(1 - left);
      matrices[2][at] = __int2half_rn(at % 2 ? right : 1 - right);
    }
    __syncthreads();
    nvcuda::wmma::load_matrix_sync(a[0], matrices[0], 16);
    nvcuda::wmma::load_matrix_sync(a[1], matrices[1], 16);
    nvcuda::wmma::load_matrix_sync(b, matrices[2], 16);
  }

  __device__ void step(float (&sums)[kSums]) const {
#pragma unroll
    for (int at = 0; at < 2 * kSums; at += 8) {
      nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float> d;
      for (int part = 0; part < 8; part++) d.x[part] = sums[at % kSums + part];
      nvcuda::wmma::mma_sync(d, a[at / kSums], b, d);
      for (int part = 0; part < 8; part++) sums[at % kSums + part] = d.x[part];
    }
  }
};

}  // namespace gpuvitals
