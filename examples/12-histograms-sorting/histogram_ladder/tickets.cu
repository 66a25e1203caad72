// The fifth rung: one wave of blocks, which draw tickets for small batches.
#include <warpbook/check.hpp>

#include "chunks.cuh"

constexpr int small_batch = 2 * threads;  // chunks

// It is 0 between launches, so no two of them may run at the same time.
static __device__ unsigned drawn;

// The table is that of lane_columns. Block b begins with batch b.
static __global__ void __launch_bounds__(threads)
    tickets(const Byte* bytes, int n, unsigned* counts) {
  __shared__ unsigned table[bins][32];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  for (int bin = 0; bin < bins; bin += 32) table[bin + warp][lane] = 0;
  __syncthreads();
  const auto count = [&](unsigned value) { atomicAdd(&table[value][lane], 1); };

  // region: loop
  __shared__ int next[2];  // one is written while slow warps read the other
  const Middle middle = count_ends(bytes, n, count);
  const int whole_batches = middle.chunks / small_batch;
  int mine = blockIdx.x;
  for (int turn = 0; mine < whole_batches; turn = 1 - turn) {
    const uint4* from = middle.wide + mine * small_batch + threadIdx.x;
    const uint4 one = from[0], other = from[threads];
    unsigned ticket = 0;
    if (threadIdx.x == 0) ticket = atomicInc(&drawn, whole_batches - 1);
    count_chunk(one, count);
    count_chunk(other, count);
    if (threadIdx.x == 0) next[turn] = gridDim.x + ticket;
    __syncthreads();  // the ticket has come
    mine = next[turn];
  }
  count_rest(middle, mine * small_batch, count);
  // end region
  __syncthreads();

  if (threadIdx.x >= bins) return;
  unsigned sum = 0;
  for (int k = 0; k < 32; ++k) sum += table[threadIdx.x][lane ^ k];
  atomicAdd(&counts[threadIdx.x], sum);
}

void histogram_tickets(const Byte* bytes, int n, unsigned* counts) {
  CUDA_CHECK(cudaMemsetAsync(counts, 0, bins * sizeof(unsigned)));
  if (n == 0) return;
  const int batches = warpbook::blocks_for(n, small_batch * sizeof(uint4));
  tickets<<<std::min(batches, blocks_in_wave()), threads>>>(bytes, n, counts);
  LAUNCH_CHECK();
}
