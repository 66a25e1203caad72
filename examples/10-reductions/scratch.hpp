// The device memory in which the blocks of a reduction meet.
#pragma once

#include <warpbook/buffer.hpp>

// This allows a block for each tile up to 2^28 floats.
constexpr int usual_most_blocks = 16'384;

// The numbers of the latest calls in which a thread took on the clearing of the
// total, and in which it finished.
struct Marks {
  unsigned claimed;
  unsigned cleared;
};

// It is allocated once and serves any number of calls, but one at a time.
struct Scratch {
  explicit Scratch(int most_blocks = usual_most_blocks)
      : partials(most_blocks) {
    finished.clear();
    marks.clear();
  }
  warpbook::DeviceBuffer<float> partials;        // one for each block
  warpbook::DeviceBuffer<unsigned> finished{1};  // 0 between calls
  warpbook::DeviceBuffer<Marks> marks{1};
  unsigned calls = 0;  // of the rung that uses the marks
};
