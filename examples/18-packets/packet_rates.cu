// A launch for each burst, a graph and a persistent kernel: checked, and timed.
#include <warpbook/options.hpp>
#include <warpbook/warpbook.hpp>

#include <algorithm>
#include <cstdio>
#include <vector>

#include "ways.cuh"

// Every byte of every frame must come back right, and in order.
int check(Forwarder& forwarder, int frames, int burst_size) {
  int received = 0, sent = 0;
  forwarder.forward(
      [&](Burst& burst) {
        while (received < frames && burst.count < burst_size &&
               add_frame(burst, make_awkward_frame(received))) {
          ++received;
        }
      },
      [&](const Burst& burst) {
        for (int i = 0; i < burst.count; ++i) {
          warpbook::expect_equal(frame_in(burst, i),
                                 swapped(make_awkward_frame(sent++)),
                                 "a frame");
        }
      });
  warpbook::expect(sent == frames, "every frame came back");
  return sent;
}

void fill(Burst& burst, int burst_size) {
  static const Frame shortest = make_frame(0, 60);
  while (burst.count < burst_size) add_frame(burst, shortest);
}

// With the ring kept full.
double packets_per_s(Forwarder& forwarder, int bursts, int burst_size) {
  double packets = 0;
  const warpbook::CpuTimer timer;
  forwarder.forward(
      [&](Burst& burst) { fill(burst, bursts-- > 0 ? burst_size : 0); },
      [&](const Burst& burst) { packets += burst.count; });
  return packets / (timer.elapsed_ms() / 1e3);
}

// For one burst in an empty ring, from when it is full until it is back.
double latency_us(Forwarder& forwarder, int burst_size) {
  double left_ms = -1, back_ms = 0;
  const warpbook::CpuTimer timer;
  forwarder.forward(
      [&](Burst& burst) {
        if (left_ms >= 0) return;
        fill(burst, burst_size);
        left_ms = timer.elapsed_ms();
      },
      [&](const Burst& burst) {
        if (burst.count > 0) back_ms = timer.elapsed_ms();
      });
  return (back_ms - left_ms) * 1e3;
}

void measure(const std::string& way, int bursts, warpbook::Table& table) {
  const auto forwarder = make_forwarder(way);
  for (const int burst_size : {4, 16, 64, most_frames}) {
    packets_per_s(*forwarder, 2 * ring_slots, burst_size);  // to warm up
    const double rate = packets_per_s(*forwarder, bursts, burst_size);
    std::vector<double> samples(bursts);
    for (double& sample : samples) sample = latency_us(*forwarder, burst_size);
    std::sort(samples.begin(), samples.end());
    table.add({way, burst_size, rate / 1e6, warpbook::median(samples),
               samples[samples.size() * 99 / 100]});
  }
}

int main(int argc, char** argv) {
  std::size_t bursts = 0;
  warpbook::Options options("Forwards generated frames in five ways.");
  options.number("--bursts", bursts, 0, 10'000'000,
                 "Bursts to time, for each way and size; 0 only checks");
  options.parse(argc, argv);
  warpbook::require_gpu();

  for (const std::string& way : ways) {
    const auto forwarder = make_forwarder(way);
    int frames = check(*forwarder, 0, 1);
    frames += check(*forwarder, 1, most_frames);
    frames += check(*forwarder, 2 * ring_slots + 1, 1);
    frames += check(*forwarder, 1'000, 33);
    frames += check(*forwarder, 1'000, most_frames);
    std::printf("%-10s %d frames came back right and in order.\n", way.c_str(),
                frames);
  }
  if (bursts == 0) return 0;

  warpbook::Table table("packet_rates", {"way", "burst", "mpackets_per_s",
                                         "median_us", "p99_us"});
  for (const std::string& way : ways) measure(way, bursts, table);
  table.print();
}
