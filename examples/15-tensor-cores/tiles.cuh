// Tiles of a matrix in shared memory, and two ways to fill them.
#pragma once

#include "matrix.cuh"

// region: tile
constexpr int depth = 64;  // the columns of a tile: 8 chunks, 128 bytes

template <int rows>
struct alignas(1024) Tile {
  uint4 chunks[rows][8];

  // Any 8 rows in succession keep a given chunk in 8 different places.
  __device__ uint4& at(unsigned row, unsigned chunk) {
    return chunks[row][chunk ^ (row % 8)];
  }
};
// end region

// PTX names a place in shared memory by a 32-bit offset.
__device__ inline unsigned shared_address(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

// A thread's share of copying the part of a matrix that begins at (top, left).
// Eight neighbouring threads share a row, and all move down together.
struct Share {
  __device__ Share(Matrix from, int top, int left)
      : first(from.at(top + row, left + 8 * chunk)),
        pitch(from.pitch),
        rows_inside(left + 8 * chunk < pitch ? from.rows - top - row : 0) {}

  __device__ const uint4* source(int down) const {
    return reinterpret_cast<const uint4*>(first + down * pitch);
  }

  int row = threadIdx.x / 8;
  int chunk = threadIdx.x % 8;
  const bf16* first;
  std::ptrdiff_t pitch;
  int rows_inside;
};

// The block fills a tile, with zeros for what lies outside the matrix. `to` is
// anything with a function `at` like that of a Tile.
template <int threads, int rows, template <int> class AnyTile>
__device__ void copy(AnyTile<rows>& to, Matrix from, int top, int left) {
  constexpr int stride = threads / 8;
  const Share share(from, top, left);
  uint4 values[rows / stride] = {};
#pragma unroll
  for (int down = 0; down < rows; down += stride) {
    if (down < share.rows_inside) values[down / stride] = *share.source(down);
  }
#pragma unroll
  for (int down = 0; down < rows; down += stride) {
    to.at(share.row + down, share.chunk) = values[down / stride];
  }
}

__device__ inline void start_chunk(uint4& to, const uint4* from) {
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;"
               :
               : "r"(shared_address(&to)), "l"(from)
               : "memory");
}

// The same copy, which only starts here. Most tiles lie wholly inside their
// matrix, and are spared the guards. Those that do not could tell cp.async to
// ignore a source, but Compute Sanitizer's racecheck would still follow it.
template <int threads, int rows>
__device__ void start_copy(Tile<rows>& to, Matrix from, int top, int left) {
  const Share share(from, top, left);
  if (top + rows <= from.rows && left + depth <= from.pitch) {
#pragma unroll
    for (int down = 0; down < rows; down += threads / 8) {
      start_chunk(to.at(share.row + down, share.chunk), share.source(down));
    }
    return;
  }
#pragma unroll
  for (int down = 0; down < rows; down += threads / 8) {
    uint4& chunk = to.at(share.row + down, share.chunk);
    if (down < share.rows_inside) {
      start_chunk(chunk, share.source(down));
    } else {
      chunk = {};
    }
  }
}

// Makes a group of the copies that this thread started since the last group.
__device__ inline void commit_copies() {
  asm volatile("cp.async.commit_group;" ::: "memory");
}

// Waits until at most `pending` of this thread's groups are unfinished.
template <int pending>
__device__ void wait_for_copies() {
  asm volatile("cp.async.wait_group %0;" ::"n"(pending) : "memory");
}
