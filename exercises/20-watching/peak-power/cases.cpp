#include <warpbook/cases.hpp>

#include <algorithm>

void describe(warpbook::Case& test) {
  const int moments = test.parameter<int>("moments");
  const int cards = test.parameter<int>("cards");
  test.require(moments >= 1 && cards >= 1,
               "moments and cards must be at least 1");
  const auto row = static_cast<std::size_t>(cards);
  std::vector<int> milliwatts =
      test.random(static_cast<std::size_t>(moments) * row, 0, 600'000);
  // So that neither end of the log can be left out.
  milliwatts.front() = 650'000;
  milliwatts.back() = test.random(650'001, 700'000);

  std::vector<int> peaks(row);
  for (std::size_t i = 0; i < milliwatts.size(); ++i) {
    peaks[i % row] = std::max(peaks[i % row], milliwatts[i]);
  }

  test.input("milliwatts", milliwatts);
  test.output("peaks", peaks);
  test.scalar("moments", moments);
  test.scalar("cards", cards);
}
