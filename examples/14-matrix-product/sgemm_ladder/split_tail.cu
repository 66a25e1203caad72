// The tenth rung: the multiprocessors that the last wave would leave idle take
// over the last steps of its tiles.
#include <warpbook/gpu.hpp>

#include "pipeline.cuh"

using Large = Tiling<128, 256, 16, 8>;

// region: kernel
// Tiles are numbered row by row. There is a block for each, and then a second
// block for each split tile, which begins at the cut.
static __global__ void __launch_bounds__(Large::threads, 1)
    split_tail(Product p, int tiles, Split split) {
  int tile = blockIdx.x, begin = 0, end = p.k;
  if (tile >= tiles) {
    tile -= tiles - split.first_tile;
    begin = split.cut;
  } else if (tile >= split.first_tile) {
    end = split.cut;
  }
  const int across = p.n / Large::columns;
  const unsigned top = tile / across * Large::rows;
  const unsigned left = tile % across * Large::columns;
  const auto patch = sums_of<Large, true>(p, {top, left, begin, end});

  float* corner = p.c + top * p.n + left;
#pragma unroll
  for (int i = 0; i < 8; ++i) {
#pragma unroll
    for (int j = 0; j < Large::width; ++j) {
      float* to = corner + patch.row(i) * p.n + patch.column(j);
      if (blockIdx.x >= split.first_tile) {
        atomicAdd(to, patch.sums[i][j]);
      } else {
        *to = patch.sums[i][j];
      }
    }
  }
}
// end region

void multiply_with_split(const Product& p, Split split) {
  const dim3 grid = grid_for(p, Large::rows, Large::columns);
  const int tiles = grid.x * grid.y;
  const int top = split.first_tile / grid.x * Large::rows;
  CUDA_CHECK(
      cudaMemsetAsync(p.c + top * p.n, 0, sizeof(float) * (p.m - top) * p.n));
  split_tail<<<2 * tiles - split.first_tile, Large::threads>>>(p, tiles, split);
  LAUNCH_CHECK();
}

// On an H100, a block takes about as long to start and finish as for so many
// steps.
constexpr int overhead = 88;

void multiply_split_tail(const Product& p) {
  if (!in_whole_tiles<Large>(p)) return multiply_fitted_tiles(p);
  static const int multiprocessors =
      warpbook::device_attribute(cudaDevAttrMultiProcessorCount);
  const int tiles = p.m / Large::rows * (p.n / Large::columns);
  const int full_waves = tiles / multiprocessors;
  const int tail = tiles % multiprocessors;

  // An idle multiprocessor takes `turns` second parts, one after another. They
  // should last as long together as a first part does.
  const int turns = warpbook::blocks_for(tail, multiprocessors - tail);
  const int slices =
      (p.k - (turns - 1) * overhead) / (turns + 1) / Large::depth;
  const int cut = p.k - slices * Large::depth;

  const double waves = full_waves + 1.0 * (cut + overhead) / p.k;
  const double cost = waves * Large::rows * Large::columns;
  if (tail == 0 || slices <= 0 || cost >= cost_of_fitted_tiles(p)) {
    return multiply_fitted_tiles(p);
  }
  multiply_with_split(p, {tiles - tail, cut});
}
