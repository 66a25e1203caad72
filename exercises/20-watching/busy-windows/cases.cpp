#include <warpbook/cases.hpp>

void describe(warpbook::Case& test) {
  const int n = test.parameter<int>("n");
  const int longest = test.parameter<int>("longest");
  const int window = test.parameter<int>("window");
  const int windows = test.parameter<int>("windows");
  test.require(n >= 0, "n must not be negative");
  test.require(longest >= 1 && longest <= 1000,
               "longest must be from 1 to 1000");
  test.require(window >= 1 && windows >= 1,
               "window and windows must be at least 1");
  const long long origin =
      test.parameter<int>("late") != 0 ? 1'790'000'000'123'456'789 : 1000;

  std::vector<long long> starts;
  std::vector<long long> ends;
  std::vector<int> busy(static_cast<std::size_t>(windows));
  std::vector<int> unshared = busy;
  long long now = 0;
  for (int i = 0; i < n; ++i) {
    now += test.random(0, longest);
    starts.push_back(origin + now);
    const auto first = static_cast<std::size_t>(now / window);
    for (int left = 1 + test.random(0, longest); left > 0; --left, ++now) {
      const auto current = static_cast<std::size_t>(now / window);
      if (current < busy.size()) ++busy[current];
      if (first < busy.size()) ++unshared[first];
    }
    ends.push_back(origin + now);
  }

  test.input("starts", starts);
  test.input("ends", ends);
  test.scalar("n", n);
  test.scalar("origin", origin);
  test.scalar("window", window);
  test.output("busy", busy).mistaken("unshared", unshared);
  test.scalar("windows", windows);
}
