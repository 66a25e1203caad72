// One job done three ways, which give three different reports in Nsight
// Compute: held back by latency, by arithmetic and by memory.
#include <warpbook/warpbook.hpp>

#include <cmath>
#include <vector>

#include "range.hpp"

// region: formulas
// GELU, a smooth ramp that neural networks put between their layers.
__host__ __device__ inline float gelu_as_printed(float x) {
  return 0.5 * x * (1.0 + tanh(0.79788456 * (x + 0.044715 * x * x * x)));
}

__device__ inline float gelu_in_floats(float x) {
  return 0.5f * x * (1.0f + tanhf(0.79788456f * (x + 0.044715f * x * x * x)));
}
// end region

// Each thread owns every stride-th group of four elements.
template <bool in_floats>
__global__ void activate(const float4* x, float4* y, int groups) {
  const auto gelu = [](float value) {
    return in_floats ? gelu_in_floats(value) : gelu_as_printed(value);
  };
  const int stride = gridDim.x * blockDim.x;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < groups; i += stride) {
    const float4 in = x[i];
    y[i] = make_float4(gelu(in.x), gelu(in.y), gelu(in.z), gelu(in.w));
  }
}

struct Version {
  const char* name;
  void (*kernel)(const float4*, float4*, int);
  int blocks;
};

// Checks each version on that many groups, and times it if there is a table.
void try_versions(int groups, warpbook::Table* table) {
  std::vector<float> input = warpbook::random_floats(4 * std::size_t(groups));
  std::vector<float> expected;
  for (float& value : input) {
    value = 8 * value - 4;
    expected.push_back(gelu_as_printed(value));
  }
  const warpbook::DeviceBuffer<float> x(input);
  warpbook::DeviceBuffer<float> y(input.size());

  // region: versions
  const int enough = warpbook::blocks_for(groups, 256);
  const Version versions[] = {{"first", activate<false>, 64},
                              {"second", activate<false>, enough},
                              {"third", activate<true>, enough}};
  // end region
  for (const Version& version : versions) {
    const auto launch = [&] {
      version.kernel<<<version.blocks, 256>>>(
          reinterpret_cast<const float4*>(x.data()),
          reinterpret_cast<float4*>(y.data()), groups);
      LAUNCH_CHECK();
    };
    y.poison();
    launch();
    warpbook::expect_close(y.to_host(), expected, 1e-5, version.name);
    if (table == nullptr) continue;
    const Range range(version.name);  // for ncu to look for
    const double ms = warpbook::median_ms(launch, 5);
    table->add({version.name, ms, warpbook::gb_per_s(2.0 * x.bytes(), ms)});
  }
}

int main(int argc, char** argv) {
  const int groups = warpbook::start(
      argc, argv, "Applies GELU to groups of four floats, in three ways.",
      warpbook::array_length(2'003, 2 * sizeof(float4)));
  for (const int size : warpbook::awkward_sizes) try_versions(size, nullptr);
  warpbook::Table table("three_reports", {"version", "median_ms", "gb_per_s"});
  try_versions(groups, &table);
  table.print();
}
