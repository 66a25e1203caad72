// The ways to forward, by name, with the CPU's own for comparison.
#pragma once

#include <string>
#include <vector>

#include "by_graph.cuh"
#include "by_launch.cuh"
#include "persistent.cuh"

class ByCpu : public Forwarder {
  void announce(int slot) override {
    Burst& burst = ring_->bursts[slot];
    for (int i = 0; i < burst.count; ++i) {
      swap_on_cpu(burst.bytes + burst.places[i].start, burst.places[i].length);
    }
    release(burst.owner, the_host);
  }
};

inline const std::vector<std::string> ways = {"launch", "graph", "persistent",
                                              "blocks", "cpu"};

inline std::unique_ptr<Forwarder> make_forwarder(const std::string& way) {
  if (way == "launch") return std::make_unique<ByLaunch>();
  if (way == "graph") return std::make_unique<ByGraph>();
  if (way == "persistent") return std::make_unique<Persistent>();
  if (way == "blocks") {
    return std::make_unique<Persistent>(usual_patience, ring_slots);
  }
  return std::make_unique<ByCpu>();
}
