// A kernel that can be made as slow as we please.
#pragma once

// Different values stay different, however many rounds there are.
__host__ __device__ inline unsigned scrambled(unsigned x, int rounds) {
  for (int round = 0; round < rounds; ++round) x = x * (2 * x + 1) + 1;
  return x;
}

// Each thread owns one element.
__global__ void scramble(const unsigned* in, unsigned* out, int n, int rounds) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = scrambled(in[i], rounds);
}
