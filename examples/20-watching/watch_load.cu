// Reads the card's gauges while it rests, and under three sorts of work.
#include <unistd.h>

#include <warpbook/cublas_check.hpp>
#include <warpbook/options.hpp>
#include <warpbook/warpbook.hpp>

#include <vector>

#include "nvml.hpp"
#include "scramble.cuh"

struct Reading {
  unsigned busy_percent, memory_percent, watts, mhz;
  bool at_power_limit;
};

// The program is of no use on a card that lacks one of its gauges.
void need(nvmlReturn_t status) {
  if (!answered(status)) warpbook::skip("This card does not report its load.");
}

// region: read
Reading read_gauges(nvmlDevice_t card) {
  nvmlUtilization_t busy = {};
  unsigned milliwatts = 0, mhz = 0;
  unsigned long long reasons = 0;  // a bit for each that lowers the clock
  need(NVML(nvmlDeviceGetUtilizationRates)(card, &busy));
  need(NVML(nvmlDeviceGetPowerUsage)(card, &milliwatts));
  need(NVML(nvmlDeviceGetClockInfo)(card, NVML_CLOCK_SM, &mhz));
  need(NVML(nvmlDeviceGetCurrentClocksEventReasons)(card, &reasons));
  return {busy.gpu, busy.memory, milliwatts / 1000, mhz,
          (reasons & nvmlClocksEventReasonSwPowerCap) != 0};
}
// end region

struct Watcher {
  // Keeps the card at `work` for a spell, and notes the readings.
  template <class Work>
  void watch(const char* load, const Work& work) {
    Reading last = {};
    const warpbook::CpuTimer spell;
    do {
      for (int i = 0; i < 50; ++i) work();
      last = read_gauges(card);  // while the card works through the queue
      history.add(
          {clock.elapsed_ms() / 1000, last.busy_percent, last.watts, last.mhz});
      CUDA_CHECK(cudaDeviceSynchronize());
    } while (spell.elapsed_ms() < spell_ms);
    ends.add({load, clock.elapsed_ms() / 1000, last.busy_percent,
              last.memory_percent, last.watts, last.mhz,
              last.at_power_limit ? "yes" : "no"});
  }

  std::size_t spell_ms;
  nvmlDevice_t card = open_card();
  warpbook::CpuTimer clock{};
  warpbook::Table history{"load_history", {"time_s", "busy", "watts", "mhz"}};
  warpbook::Table ends{
      "load_ends",
      {"load", "until_s", "busy", "memory", "watts", "mhz", "limited"}};
};

int main(int argc, char** argv) {
  std::size_t side = 512, spell_ms = 100;
  warpbook::Options options("Reads the card's gauges under several loads.");
  options.number("--size", side, 1, 8192, "Side of the matrices");
  options.number("--spell", spell_ms, 1, 60'000, "Milliseconds for each load");
  options.parse(argc, argv);
  warpbook::require_gpu();

  const int n = static_cast<int>(side), rounds = 200'000;
  std::vector<float> values = warpbook::random_floats(side * side);
  for (float& value : values) value = 2 * value - 1;
  const warpbook::DeviceBuffer<float> a(values);
  warpbook::DeviceBuffer<float> b(a.size()), c(a.size());
  const warpbook::DeviceBuffer<unsigned> seed(std::vector<unsigned>{7});
  warpbook::DeviceBuffer<unsigned> result(1);
  cublasHandle_t blas = nullptr;
  CUBLAS_CHECK(cublasCreate(&blas));
  CUBLAS_CHECK(cublasSetMathMode(blas, CUBLAS_TF32_TENSOR_OP_MATH));
  const float one = 1, zero = 0;

  Watcher watcher{spell_ms};
  watcher.watch("rest", [] { usleep(1000); });
  watcher.watch("one thread", [&] {
    scramble<<<1, 1>>>(seed.data(), result.data(), 1, rounds);
    LAUNCH_CHECK();
  });
  watcher.watch("copies", [&] {
    CUDA_CHECK(cudaMemcpyAsync(b.data(), a.data(), a.bytes(),
                               cudaMemcpyDeviceToDevice));
  });
  watcher.watch("products", [&] {
    CUBLAS_CHECK(cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, n, n, n, &one,
                             a.data(), n, b.data(), n, &zero, c.data(), n));
  });
  watcher.watch("rest again", [] { usleep(1000); });

  // Tensor cores keep ten bits of each factor's fraction.
  double corner = 0;
  for (int i = 0; i < n; ++i) corner += values[i] * values[i];
  warpbook::expect_close(c.to_host()[0], corner, corner / 256, "the product");
  warpbook::expect_equal(b.to_host(), values, "the copy");
  warpbook::expect_equal(result.to_host(), {scrambled(7, rounds)}, "scramble");
  watcher.ends.print();
  watcher.history.record();
  CUBLAS_CHECK(cublasDestroy(blas));
  nvml_check(NVML(nvmlShutdown)());
}
