// A kernel whose slices go from global to shared memory by asynchronous copies.
#pragma once

#include <warpbook/check.hpp>

#include <cuda_pipeline_primitives.h>

#include <type_traits>

#include "patch.cuh"

// Starts to copy a float or an aligned quad. If it is not `inside` its matrix,
// nothing is read and zeros arrive.
template <class Piece>
__device__ void start_copy(float* to, const float* from, bool inside) {
#if __CUDA_ARCH__ >= 800
  // region: copy
  const unsigned address = __cvta_generic_to_shared(to);
  const int bytes = inside ? sizeof(Piece) : 0;  // to read; the rest are zeroed
  if (sizeof(Piece) == 16) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
                 :
                 : "r"(address), "l"(from), "r"(bytes)
                 : "memory");
  } else {
    asm volatile("cp.async.ca.shared.global [%0], [%1], 4, %2;"
                 :
                 : "r"(address), "l"(from), "r"(bytes)
                 : "memory");
  }
  // end region
#else
  *reinterpret_cast<Piece*>(to) =
      inside ? *reinterpret_cast<const Piece*>(from) : Piece{};
#endif
}

// A block's work: the steps from `begin` to before `end`, for the tile of c
// whose corner is at (top, left). Only at k may `end` cut a slice short.
struct Task {
  unsigned top, left;
  int begin, end;
};

// One thread's share of the copying, slice after slice. `Whole` promises that
// no slice crosses an edge, and that the rows of b are aligned quads.
template <class T, bool Whole>
class Copier {
 public:
  __device__ Copier(const Product& p, Task task)
      : p_(p),
        task_(task),
        a_(p.a + (task.top + a_row_) * p.k + a_step_ + task.begin),
        b_(p.b + (task.begin + b_step_) * p.n + task.left + b_column_) {}

  // Starts the next slice as one batch of copies, which is empty at the end.
  __device__ void start_next(Slice<T>& slice) {
    if (first_ < task_.end) {
      start_a(slice);
      start_b(slice);
    }
    __pipeline_commit();
    first_ += T::depth;
    a_ += T::depth;
    b_ += T::depth * p_.n;
  }

 private:
  using Piece = std::conditional_t<Whole, float4, float>;
  static constexpr int piece = sizeof(Piece) / sizeof(float);
  static constexpr int team = T::threads / 8;  // the threads for one step

  // Float by float, which transposes it. Eight lanes read one sector.
  __device__ void start_a(Slice<T>& slice) const {
    const int rows_left = p_.m - task_.top - a_row_;
#pragma unroll
    for (int row = 0; row < T::rows; row += team) {
#pragma unroll
      for (int step = 0; step < T::depth; step += 8) {
        start_copy<float>(
            &slice.a[a_step_ + step][a_row_ + row], a_ + row * p_.k + step,
            Whole || (row < rows_left && first_ + a_step_ + step < p_.k));
      }
    }
  }

  __device__ void start_b(Slice<T>& slice) const {
    const int columns_left = p_.n - task_.left - b_column_;
#pragma unroll
    for (int step = 0; step < T::depth; step += 8) {
#pragma unroll
      for (int column = 0; column < T::columns; column += team * piece) {
        start_copy<Piece>(
            &slice.b[b_step_ + step][b_column_ + column],
            b_ + step * p_.n + column,
            Whole || (column < columns_left && first_ + b_step_ + step < p_.k));
      }
    }
  }

  const Product& p_;
  const Task task_;
  const int a_step_ = threadIdx.x % 8, a_row_ = threadIdx.x / 8;
  const int b_step_ = threadIdx.x / team;
  const int b_column_ = threadIdx.x % team * piece;
  int first_ = task_.begin;  // the first step of the next slice
  const float *a_, *b_;
};

constexpr int stages = 3;

// The whole block calls this, and each thread gets the sums of its patch.
template <class T, bool Whole>
__device__ Patch<T> sums_of(const Product& p, Task task) {
  // region: loop
  __shared__ Slice<T> slices[stages];
  Copier<T, Whole> copier(p, task);
  for (int i = 0; i < stages - 1; ++i) copier.start_next(slices[i]);
  __pipeline_wait_prior(stages - 2);
  __syncthreads();  // the first slice is full

  Patch<T> patch{seat_by_warps<T>()};
  Fragment<T> fragment = patch.read(slices[0], 0);
  int now = 0, spent = stages - 1;
  for (int first = task.begin; first < task.end; first += T::depth) {
#pragma unroll
    for (int step = 1; step < T::depth; ++step) {
      const Fragment<T> next = patch.read(slices[now], step);
      if (step == 4) copier.start_next(slices[spent]);
      patch.add(fragment);
      fragment = next;
    }
    __pipeline_wait_prior(stages - 2);
    __syncthreads();  // the next slice is full, and nobody reads this one
    spent = now;
    now = now + 1 == stages ? 0 : now + 1;
    const Fragment<T> next = patch.read(slices[now], 0);  // unused at the end
    patch.add(fragment);
    fragment = next;
  }
  return patch;
  // end region
}

// Patches of 8 by 16 leave registers for only one block on a multiprocessor.
template <class T, bool Whole>
__global__ void __launch_bounds__(T::threads, T::width == 16 ? 1 : 2)
    pipeline(Product p) {
  const Task task{blockIdx.y * T::rows, blockIdx.x * T::columns, 0, p.k};
  sums_of<T, Whole>(p, task).store_floats(p);
}

template <class T>
bool in_whole_tiles(const Product& p) {
  return p.m % T::rows == 0 && p.n % T::columns == 0 && p.k % T::depth == 0 &&
         in_quads(p.b, p.n);
}

template <class T>
void launch_pipeline(const Product& p) {
  const bool whole = in_whole_tiles<T>(p);
  const auto kernel = whole ? pipeline<T, true> : pipeline<T, false>;
  kernel<<<grid_for(p, T::rows, T::columns), T::threads>>>(p);
  LAUNCH_CHECK();
}
