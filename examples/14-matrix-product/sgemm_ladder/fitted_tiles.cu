// The ninth rung: smaller tiles, when large ones would leave the card idle.
#include <warpbook/gpu.hpp>

#include <algorithm>

#include "pipeline.cuh"

// region: choice
using Large = Tiling<128, 256, 16, 8>;
using Medium = Tiling<64, 128, 8, 16>;
using Small = Tiling<32, 64, 4, 16>;

// In proportion to the time that the busiest multiprocessor takes.
template <class T>
static double cost(const Product& p, double speed) {
  static const int multiprocessors =
      warpbook::device_attribute(cudaDevAttrMultiProcessorCount);
  const dim3 grid = grid_for(p, T::rows, T::columns);
  const int tiles = warpbook::blocks_for(grid.x * grid.y, multiprocessors);
  return tiles * (T::rows * T::columns / speed);
}

// Roughly the speeds on a busy H100, relative to that of the large tiles.
constexpr double medium_speed = 0.96, small_speed = 0.84;

void multiply_fitted_tiles(const Product& p) {
  const double large = cost<Large>(p, 1.0);
  const double medium = cost<Medium>(p, medium_speed);
  const double small = cost<Small>(p, small_speed);
  if (large <= std::min(medium, small)) return multiply_wide_patches(p);
  if (medium <= small) return launch_pipeline<Medium>(p);
  launch_pipeline<Small>(p);
}
// end region

double cost_of_fitted_tiles(const Product& p) {
  return std::min({cost<Large>(p, 1.0), cost<Medium>(p, medium_speed),
                   cost<Small>(p, small_speed)});
}
