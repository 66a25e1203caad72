// The rungs of the ladder. Each queues one matrix product, for any sides from 1
// to 2^15 and any alignment.
#pragma once

#include <warpbook/grid.hpp>

#include <vector_types.h>

#include <cstdint>

// region: product
// c = ab in device memory, with each matrix stored row by row, without gaps.
struct Product {
  const float* a;  // m rows of k
  const float* b;  // k rows of n
  float* c;        // m rows of n; it overlaps neither a nor b
  int m, n, k;
};
// end region

void multiply_direct(const Product& p);
void multiply_shared_tiles(const Product& p);
void multiply_register_tiles(const Product& p);
void multiply_wide_loads(const Product& p);
void multiply_double_buffer(const Product& p);
void multiply_warp_tiles(const Product& p);
void multiply_async_copy(const Product& p);
void multiply_wide_patches(const Product& p);
void multiply_fitted_tiles(const Product& p);
void multiply_split_tail(const Product& p);

// The elements of c that the busiest multiprocessor works out in the ninth
// rung, weighted by how slow their tiling is.
double cost_of_fitted_tiles(const Product& p);

// The tiles from `first_tile` on are each shared by two blocks, which part at
// step `cut`, a multiple of 8 between 0 and k.
struct Split {
  int first_tile, cut;
};

// The tenth rung, with the split chosen for it. The product must be made of
// whole tiles of 128 by 256 and whole slices, and b of aligned quads.
void multiply_with_split(const Product& p, Split split);

struct Rung {
  const char* name;
  void (*multiply)(const Product& p);
};

constexpr Rung rungs[] = {{"direct", multiply_direct},
                          {"shared_tiles", multiply_shared_tiles},
                          {"register_tiles", multiply_register_tiles},
                          {"wide_loads", multiply_wide_loads},
                          {"double_buffer", multiply_double_buffer},
                          {"warp_tiles", multiply_warp_tiles},
                          {"async_copy", multiply_async_copy},
                          {"wide_patches", multiply_wide_patches},
                          {"fitted_tiles", multiply_fitted_tiles},
                          {"split_tail", multiply_split_tail}};

// A block for each tile of c, with x across and y down.
inline dim3 grid_for(const Product& p, int tile_rows, int tile_columns) {
  return dim3(warpbook::blocks_for(p.n, tile_columns),
              warpbook::blocks_for(p.m, tile_rows));
}

// Whether every row of a matrix is a whole number of aligned quads.
inline bool in_quads(const float* matrix, int columns) {
  return reinterpret_cast<std::uintptr_t>(matrix) % 16 == 0 && columns % 4 == 0;
}
