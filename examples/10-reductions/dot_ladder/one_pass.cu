// The third rung: the tiles and the last block of the best sum, on two arrays.
#include "../last_block.cuh"
#include "../tiles.cuh"
#include "rungs.hpp"

// A block owns tiles that are a grid apart, the same ones of both arrays.
static __global__ void __launch_bounds__(tile_threads)
    one_pass(const float* x, const float* y, int n, float* total,
             float* partials, unsigned* finished) {
  // region: body
  float mine = 0;
  for (int tile = blockIdx.x; tile * tile_size < n; tile += gridDim.x) {
    const Share xs = load_share(x, n, tile);
    const Share ys = load_share(y, n, tile);
    for (int k = 0; k < share_size; ++k) {
      mine = fmaf(xs.values[k], ys.values[k], mine);
    }
  }
  finish_sum(block_sum(mine), total, partials, finished);
  // end region
}

void dot_one_pass(const float* x, const float* y, int n, float* total,
                  DotScratch& scratch) {
  auto& partials = scratch.sum.partials;
  one_pass<<<blocks_for_tiles(n, partials.size()), tile_threads>>>(
      x, y, n, total, partials.data(), scratch.sum.finished.data());
  LAUNCH_CHECK();
}
