// Heat spreading along a rod: very many steps, each with very little to do.
#pragma once

#include <warpbook/warpbook.hpp>

#include <utility>
#include <vector>

// The next temperature of cell i. The two ends keep theirs.
__host__ __device__ inline float next_value(const float* now, int i, int n) {
  if (i == 0 || i == n - 1) return now[i];
  return 0.25f * (now[i - 1] + now[i + 1]) + 0.5f * now[i];
}

// Each thread owns one cell of `next`.
__global__ void one_step(const float* now, float* next, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) next[i] = next_value(now, i, n);
}

// region: steps
// After an even number of steps, the result is in the array that was `now`.
inline void queue_steps(float* now, float* next, int n, int steps,
                        cudaStream_t stream) {
  for (int step = 0; step < steps; ++step) {
    one_step<<<warpbook::blocks_for(n, 256), 256, 0, stream>>>(now, next, n);
    LAUNCH_CHECK();
    std::swap(now, next);
  }
}
// end region

// A rod with random temperatures, and a spare array for the steps between.
struct Rod {
  explicit Rod(int n) : cells(warpbook::random_floats(n)), spare(n) {
    spare.poison();
  }

  // The rule's products are exact, so the CPU must agree in every bit.
  void expect_after(int steps) const {
    const int n = static_cast<int>(cells.size());
    std::vector<float> now = warpbook::random_floats(n), next(n);
    for (int step = 0; step < steps; ++step) {
      for (int i = 0; i < n; ++i) next[i] = next_value(now.data(), i, n);
      now.swap(next);
    }
    warpbook::expect_equal(cells.to_host(), now, "the rod");
  }

  warpbook::DeviceBuffer<float> cells, spare;
};

// The lengths to time, shortest first: n, and its quarters down to 1000.
inline std::vector<int> rod_lengths(int n) {
  std::vector<int> lengths = {n};
  while ((n /= 4) >= 1000) lengths.insert(lengths.begin(), n);
  return lengths;
}
