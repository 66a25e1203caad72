// What a range and a launch cost, with the tracer and without.
#include <warpbook/options.hpp>
#include <warpbook/warpbook.hpp>

#include <vector>

#include "range.hpp"
#include "tracer.hpp"

constexpr int batches = 9, batch_size = 2'000;

__global__ void add_one(int* counter) { *counter += 1; }

template <class Work>
double microseconds_each(const Work& work) {
  std::vector<double> samples;
  for (int batch = 0; batch < batches; ++batch) {
    const warpbook::CpuTimer timer;
    for (int i = 0; i < batch_size; ++i) work();
    CUDA_CHECK(cudaDeviceSynchronize());
    samples.push_back(1000 * timer.elapsed_ms() / batch_size);
  }
  return warpbook::median(samples);
}

int main(int argc, char** argv) {
  bool traced = false;
  warpbook::Options options("Times empty ranges and tiny launches.");
  options.flag("--trace", traced, "Start the tracer first");
  options.parse(argc, argv);
  warpbook::require_gpu();
  warpbook::DeviceBuffer<int> counter(1);
  counter.clear();

  if (traced) start_tracing();
  const double range_us = microseconds_each([] { const Range range("empty"); });
  const double launch_us =
      microseconds_each([&] { add_one<<<1, 1>>>(counter.data()); });
  LAUNCH_CHECK();

  const int total = batches * batch_size;
  if (traced) {
    int ranges = 0, kernels = 0;
    for (const Span& span : stop_tracing()) {
      if (span.name == "empty") ++ranges;
      if (span.name == "add_one") ++kernels;
    }
    warpbook::expect(ranges == total && kernels == total, "no span is lost");
  }
  warpbook::expect_equal(counter.to_host(), {total}, "the launches");
  warpbook::Table table("tracing_cost", {"tracer", "range_us", "launch_us"});
  table.add({traced ? "on" : "off", range_us, launch_us});
  table.print();
}
