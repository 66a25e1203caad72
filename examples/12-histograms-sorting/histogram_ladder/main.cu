// Checks each rung of a histogram of bytes, then times it against CUB's.
#include <warpbook/ladder.hpp>
#include <warpbook/options.hpp>
#include <warpbook/warpbook.hpp>

#include <cstdio>
#include <vector>

#include "../data.cuh"
#include "rungs.hpp"

std::vector<unsigned> count_on_cpu(const Byte* bytes, int n) {
  std::vector<unsigned> counts(bins);
  for (int i = 0; i < n; ++i) ++counts[bytes[i]];
  return counts;
}

// n random bytes that begin `offset` bytes into their allocation, and have no
// bits but those of `mask`.
class Trial {
 public:
  Trial(int n, unsigned mask, int offset = 0)
      : n_(n),
        memory_(random_bits<Byte>(offset + n, mask)),
        bytes_(memory_.data() + offset),
        expected_(count_on_cpu(memory_.to_host().data() + offset, n)) {}

  template <class Count>
  void check(const char* name, const Count& count) {
    counts_.poison();
    count(bytes_, n_, counts_.data());
    warpbook::expect_equal(counts_.to_host(), expected_, name);
  }

  template <class Count>
  double time(const char* name, const Count& count) {
    check(name, count);
    return warpbook::median_ms([&] { count(bytes_, n_, counts_.data()); });
  }

  double time_peer() {
    std::size_t needed = 0;
    histogram_cub(bytes_, n_, counts_.data(), nullptr, needed);
    warpbook::DeviceBuffer<Byte> scratch(needed);
    return time("CUB", [&](const Byte* bytes, int n, unsigned* counts) {
      histogram_cub(bytes, n, counts, scratch.data(), needed);
    });
  }

 private:
  int n_;
  warpbook::DeviceBuffer<Byte> memory_;
  const Byte* bytes_;
  std::vector<unsigned> expected_;
  warpbook::DeviceBuffer<unsigned> counts_{bins};
};

void check_rungs(int n, unsigned mask, int offset) {
  Trial trial(n, mask, offset);
  for (const Rung& rung : rungs) trial.check(rung.name, rung.count);
}

void time_ladder(int n) {
  Trial trial(n, 0xff);
  warpbook::Ladder ladder("histogram", n, {1.0 * n}, "cub::DeviceHistogram",
                          trial.time_peer());
  for (const Rung& rung : rungs) {
    ladder.add(rung.name, trial.time(rung.name, rung.count));
  }
  ladder.print();
}

void time_skewed_data(int n) {
  struct Kind {
    const char* name;
    unsigned mask;  // the bits of a random byte that are kept
  };
  const Kind kinds[] = {
      {"noise", 0xff}, {"dark", 0x07}, {"poster", 0xe0}, {"black", 0x00}};
  const auto rate = [n](double ms) { return warpbook::gb_per_s(n, ms); };
  warpbook::Table table("histogram_skew", {"data", "cub_gb_per_s",
                                           "wide_gb_per_s", "lane_gb_per_s"});
  for (const Kind& kind : kinds) {
    Trial trial(n, kind.mask);
    table.add({kind.name, rate(trial.time_peer()),
               rate(trial.time("wide_loads", histogram_wide_loads)),
               rate(trial.time("lane_columns", histogram_lane_columns))});
  }
  table.print();
}

int main(int argc, char** argv) {
  std::size_t wanted = 4'099;
  bool skewed = false;
  warpbook::Options options("Times five histograms against CUB's.");
  options.number("--size", wanted, 1, 1U << 30, "Number of bytes");
  options.flag("--skewed", skewed, "Compare four kinds of data");
  options.parse(argc, argv);
  warpbook::require_gpu();
  const int n = warpbook::largest_that_fits(
      warpbook::array_length(static_cast<int>(wanted), 1),
      warpbook::usable_bytes());
  if (n < static_cast<int>(wanted)) {
    std::fprintf(stderr, "Only %d bytes fit in memory.\n", n);
  }

  for (const int size : warpbook::awkward_sizes) check_rungs(size, 0xff, 0);
  for (const int offset : {1, 8, 15}) {
    for (const int size : {0, 5, 1'000}) check_rungs(size, 0xff, offset);
  }
  check_rungs(65'537, 0x00, 3);  // more in one bin than 16 bits can count
  // More batches than a small card has blocks, and a counter left as it was.
  Trial many_batches(600'001, 0xff);
  for (int i = 0; i < 2; ++i) many_batches.check("tickets", histogram_tickets);

  skewed ? time_skewed_data(n) : time_ladder(n);
}
