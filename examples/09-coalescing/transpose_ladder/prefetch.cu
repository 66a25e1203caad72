// The ninth rung: few blocks at a time, which send ahead for later ones' tiles.
#include <warpbook/check.hpp>
#include <warpbook/gpu.hpp>
#include <warpbook/grid.hpp>

#include "rungs.hpp"
#include "wide_tile.cuh"

// region: kernel
constexpr int tiles_ahead = 40;

static __device__ void send_for(const float* address) {
#if __CUDA_ARCH__ >= 800
  asm volatile("prefetch.global.L2::evict_last [%0];" ::"l"(address));
#else
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#endif
}

// The blocks of a row of the grid go down `in` two abreast.
static __device__ int top_of(unsigned x) { return x / 2 * side; }
static __device__ int left_of(unsigned x, unsigned y) {
  return (2 * y + x % 2) * side;
}

// Each of the first 128 threads asks for 128 bytes of a later block's tile.
static __global__ void prefetch(const float* in, float* out, int rows,
                                int cols) {
  const int t = threadIdx.y * quads + threadIdx.x;
  const unsigned later = blockIdx.y * gridDim.x + blockIdx.x + tiles_ahead;
  const unsigned x = later % gridDim.x, y = later / gridDim.x;
  const int row = top_of(x) + t / 2, col = left_of(x, y) + t % 2 * 32;
  if (t < 2 * side && row < rows && col < cols) send_for(in + row * cols + col);
  move_quads(in, out, rows, cols, top_of(blockIdx.x),
             left_of(blockIdx.x, blockIdx.y));
}
// end region

// Shared memory that is never used. With it a block takes two fifths of a
// multiprocessor's, so that only two are resident.
static int ballast_bytes() {
  const int all =
      warpbook::device_attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor);
  const int bytes = all * 2 / 5 - static_cast<int>(sizeof(Tile));
  CUDA_CHECK(cudaFuncSetAttribute(
      prefetch, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  return bytes;
}

void transpose_prefetch(const float* in, float* out, int rows, int cols) {
  if (!suits_quads(in, out, rows, cols)) {
    return transpose_whole_sectors(in, out, rows, cols);
  }
  static const int ballast = ballast_bytes();  // asked only once
  const dim3 grid(2 * warpbook::blocks_for(rows, side),
                  warpbook::blocks_for(cols, 2 * side));
  prefetch<<<grid, dim3(quads, quads), ballast>>>(in, out, rows, cols);
  LAUNCH_CHECK();
}
