// Reading an array of bytes sixteen at a time, wherever it begins and ends.
#pragma once

#include <warpbook/gpu.hpp>
#include <warpbook/grid.hpp>

#include <algorithm>
#include <cstdint>

#include "rungs.hpp"

constexpr int threads = 1024;
constexpr int chunks_each = 4;
constexpr int batch = chunks_each * threads;  // a block's chunks in one turn

inline int blocks_in_wave() {
  static const int wave =
      2 * warpbook::device_attribute(cudaDevAttrMultiProcessorCount);
  return wave;
}

// Two batches for each block, unless that would leave the card part empty.
inline int blocks_for_bytes(int n) {
  const int batches = warpbook::blocks_for(n, batch * sizeof(uint4));
  return std::max(batches / 2, std::min(batches, blocks_in_wave()));
}

struct Middle {
  const uint4* wide;
  int chunks;
};

// Calls `count` with this thread's byte of the head and of the tail, if it has
// any, and returns the aligned chunks that lie between the two.
template <class Count>
__device__ Middle count_ends(const Byte* bytes, int n, Count count) {
  const auto address = reinterpret_cast<std::uintptr_t>(bytes);
  const int head = min(static_cast<int>((16 - address % 16) % 16), n);
  const int chunks = (n - head) / 16, tail = head + 16 * chunks;
  const int i = blockIdx.x * threads + threadIdx.x;
  if (i < head) count(bytes[i]);
  if (i < n - tail) count(bytes[tail + i]);
  return {reinterpret_cast<const uint4*>(bytes + head), chunks};
}

template <class Count>
__device__ void count_chunk(uint4 chunk, Count count) {
  const unsigned words[] = {chunk.x, chunk.y, chunk.z, chunk.w};
#pragma unroll
  for (int b = 0; b < 16; ++b) count(words[b / 4] >> (b % 4 * 8) & 255);
}

// The block counts from chunk `first` to the end. Only the block that came to a
// short last batch is still within the array.
template <class Count>
__device__ void count_rest(Middle middle, int first, Count count) {
#pragma unroll 1
  for (int c = first + threadIdx.x; c < middle.chunks; c += threads) {
    count_chunk(middle.wide[c], count);
  }
}

// Calls `count` with each byte that this thread owns. Its chunks lie a block's
// width apart.
template <class Count>
__device__ void for_my_bytes(const Byte* bytes, int n, Count count) {
  // region: chunks
  const Middle middle = count_ends(bytes, n, count);
  int first = blockIdx.x * batch;
  for (; first + batch <= middle.chunks; first += gridDim.x * batch) {
    const uint4* from = middle.wide + first + threadIdx.x;
    uint4 mine[chunks_each];
#pragma unroll
    for (int k = 0; k < chunks_each; ++k) mine[k] = from[k * threads];
#pragma unroll
    for (int k = 0; k < chunks_each; ++k) count_chunk(mine[k], count);
  }
  count_rest(middle, first, count);
  // end region
}
