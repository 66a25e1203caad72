// Leaves a persistent kernel by the way that its argument names, and says at
// the very end whether the kernel is still running.
#include <unistd.h>

#include <cstdio>
#include <stdexcept>
#include <string>

#include "persistent.cuh"

namespace {

// Minutes, so that it cannot be the clock that ends the kernel.
constexpr long long long_patience = 2000 * usual_patience;

void report_at_exit() {
  const warpbook::CpuTimer timer;
  const bool ended = cudaDeviceSynchronize() == cudaSuccess;
  std::puts(ended && timer.elapsed_ms() < 20'000 ? "The kernel has ended."
                                                 : "The kernel was left.");
}

void forward(const std::string& ending) {
  const int blocks = ending == "pauses-with-blocks" ? ring_slots : 1;
  const bool pauses = ending == "pauses" || blocks > 1;
  Persistent forwarder(pauses ? usual_patience / 100 : long_patience, blocks);
  const int frames = 2 * ring_slots + 3;
  int received = 0, sent = 0;
  forwarder.forward(
      [&](Burst& burst) {
        if (pauses && received % 5 == 0) usleep(30'000);
        if (received < frames) add_frame(burst, make_frame(received++, 60));
      },
      [&](const Burst& burst) {
        warpbook::expect_equal(frame_in(burst, 0),
                               swapped(make_frame(sent++, 60)), "the frame");
        if (sent != 2) return;  // the ring is full
        if (ending == "throws") throw std::runtime_error("thrown");
        if (ending == "fails-check") CUDA_CHECK(cudaErrorInvalidValue);
        if (ending == "is-wrong") warpbook::expect(false, "this fails");
      });
  warpbook::expect(sent == frames, "every frame came back");
}

}  // namespace

int main(int argc, char** argv) {
  warpbook::require_gpu();
  CUDA_CHECK(cudaFree(nullptr));  // CUDA's own handlers must run after ours
  std::atexit(report_at_exit);
  try {
    forward(argc > 1 ? argv[1] : "");
  } catch (const std::runtime_error&) {
    return 3;
  }
}
