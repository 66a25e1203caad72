// The third way: one kernel that stays on the GPU and watches the flags.
#pragma once

#include <cstdlib>

#include "forwarder.cuh"

// In ticks of the multiprocessor's clock: about a tenth of a second.
constexpr long long usual_patience = 200'000'000;

// region: kernel
// False if the host says stop, or says nothing for `patience` clock ticks.
__device__ inline bool await_burst(Ring* ring, int slot, long long patience) {
  const long long start = clock64();
  while (acquire(ring->bursts[slot].owner) != the_gpu) {
    if (acquire(ring->stop) || clock64() - start > patience) return false;
  }
  return true;
}

// The blocks take the slots in rotation, so a lone block takes them all.
__global__ void keep_swapping(Ring* ring, int first, long long patience) {
  int slot = (first + blockIdx.x) % ring_slots;
  while (true) {
    // Thread 0 watches the flags, and the barrier tells the others.
    const bool arrived = threadIdx.x == 0 && await_burst(ring, slot, patience);
    if (!__syncthreads_or(arrived)) return;
    swap_and_hand_back(ring->bursts[slot]);
    slot = (slot + gridDim.x) % ring_slots;
  }
}
// end region

class Persistent : public Forwarder {
 protected:
  void announce(int) override {}  // the flag has said it all

  void restart(int slot) override {
    keep_swapping<<<blocks_, most_frames, 0, stream_>>>(device_ring_, slot,
                                                        patience_);
    LAUNCH_CHECK();
  }

 public:
  // region: life
  explicit Persistent(long long patience = usual_patience, int blocks = 1)
      : patience_(patience), blocks_(blocks) {
    warpbook::expect(running == nullptr, "one persistent kernel is enough");
    running = this;
    std::atexit(stop);  // a failed check exits without calling our destructor
    restart(0);         // launches the kernel, beginning at slot 0
  }
  ~Persistent() override { stop(); }

 private:
  static void stop() {
    if (running == nullptr) return;
    release(running->ring_->stop, 1);
    cudaStreamSynchronize(running->stream_);
    running = nullptr;
  }
  // end region

  static inline Persistent* running = nullptr;
  const long long patience_;
  const int blocks_;  // 1, or one for each slot
};
