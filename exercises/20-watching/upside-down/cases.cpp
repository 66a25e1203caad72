#include <warpbook/cases.hpp>

#include <algorithm>

namespace {

using Bytes = std::vector<unsigned char>;

// Turns over the first `length` bytes of rows that begin `pitch` bytes apart.
Bytes flipped(const Bytes& before, int height, int pitch, int length) {
  Bytes after = before;
  for (std::ptrdiff_t row = 0; row < height; ++row) {
    std::copy_n(before.begin() + row * pitch, length,
                after.begin() + (height - 1 - row) * pitch);
  }
  return after;
}

}  // namespace

void describe(warpbook::Case& test) {
  const int width = test.parameter<int>("width");
  const int height = test.parameter<int>("height");
  test.require(width >= 1 && height >= 1,
               "width and height must be at least 1");
  const int length = 3 * width;
  const int pitch = (length + 3) / 4 * 4;
  const Bytes before = test.random<unsigned char>(
      static_cast<std::size_t>(pitch) * static_cast<std::size_t>(height), 0,
      255);

  test.in_out("pixels", before, flipped(before, height, pitch, length))
      .columns(pitch)
      .mistaken("packed", flipped(before, height, length, length))
      .mistaken("padding", flipped(before, height, pitch, pitch));
  test.scalar("width", width);
  test.scalar("height", height);
}
