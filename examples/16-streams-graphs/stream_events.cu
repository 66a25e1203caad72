// A stream for each stage, and events that pass three buffers among them.
#include <algorithm>
#include <cstdio>

#include "stages.cuh"

// region: slot
constexpr int length = 4096;  // of a piece
constexpr int slot_count = 3;

// Room on the device for one piece, and an event for each stage of it.
struct Slot {
  warpbook::DeviceBuffer<unsigned> values{length};
  Event filled{cudaEventDisableTiming};
  Event computed{cudaEventDisableTiming};
  Event emptied{cudaEventDisableTiming};
};
// end region

void run_pipeline(Job& job, bool bug) {
  // region: pipeline
  Slot slots[slot_count];
  const Stream uploads, kernels, downloads;
  for (int first = 0; first < job.n; first += length) {
    const int count = std::min(length, job.n - first);
    Slot& slot = slots[first / length % slot_count];

    if (!bug) CUDA_CHECK(cudaStreamWaitEvent(uploads, slot.emptied));
    upload(slot.values.data(), job.input.data() + first, count, uploads);
    CUDA_CHECK(cudaEventRecord(slot.filled, uploads));

    CUDA_CHECK(cudaStreamWaitEvent(kernels, slot.filled));
    compute(slot.values.data(), count, job.rounds, kernels);
    CUDA_CHECK(cudaEventRecord(slot.computed, kernels));

    CUDA_CHECK(cudaStreamWaitEvent(downloads, slot.computed));
    download(job.output.data() + first, slot.values.data(), count, downloads);
    CUDA_CHECK(cudaEventRecord(slot.emptied, downloads));
  }
  CUDA_CHECK(cudaStreamSynchronize(downloads));
  // end region
}

int main(int argc, char** argv) {
  bool bug = false;
  std::size_t rounds = 16;
  warpbook::Options options("Passes a long array through three small buffers.");
  options.flag("--bug", bug, "Fill a buffer without waiting until it is empty");
  options.number("--rounds", rounds, 1, 100'000, "Arithmetic for each element");
  options.parse(argc, argv);
  warpbook::require_gpu();

  Job job(40'009, static_cast<int>(rounds));
  run_pipeline(job, bug);
  const std::size_t wrong =
      warpbook::count_different(job.take_output(), job.expected);
  std::printf("%d pieces through %d slots, wrong results: %zu\n",
              warpbook::blocks_for(job.n, length), slot_count, wrong);
  if (bug) return 0;  // what the mistake leads to is a matter of luck

  warpbook::expect(wrong == 0, "every result is right");
  for (const int size : warpbook::awkward_sizes) {
    Job small(size, 1);
    run_pipeline(small, false);
    small.check();
  }
}
