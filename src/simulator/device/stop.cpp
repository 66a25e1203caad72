#include "simulator/device/stop.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <utility>

#include "report/journal.hpp"
#include "report/library_header.hpp"
#include "simulator/device/wording.hpp"

namespace warpbook::device {
namespace {

constexpr std::uint64_t journalled_at_once = 32;

struct Repeats {
  Finding gravest;  // its count is of those that are kept back
  std::uint64_t seen = 0;
};

struct KeptBack {
  // A crash may come while it is held.
  std::recursive_mutex mutex;
  std::map<std::pair<std::string, std::string>, Repeats> repeats;
  std::map<std::string, Finding> for_the_end;
  pid_t process = getpid();
};

// Never destroyed, since a program's destructors may call CUDA.
KeptBack& kept_back() {
  static auto* const one = new KeptBack;
  return *one;
}

void write_out(Finding& finding) {
  journal(finding);
  finding.count = 0;
}

// The loader runs it after the destructors of all that uses the simulator.
[[gnu::destructor]] void flush_at_exit() { flush_reports(); }

}  // namespace

void report(Finding finding) {
  word_for_driver(finding);
  // A line of the user's leads, even if the access is in a library's header.
  std::ranges::stable_partition(finding.locations, [](const Location& place) {
    return !is_library_header(place.file);
  });
  if (finding.key.empty()) return journal(finding);
  const std::lock_guard lock(kept_back().mutex);
  auto& [gravest, seen] = kept_back().repeats[{finding.kind, finding.key}];
  const bool is_news = seen++ == 0 || finding.severity > gravest.severity;
  if (is_news) {
    if (seen > 1) finding.count += gravest.count;
    gravest = std::move(finding);
  } else {
    gravest.count += finding.count;
  }
  if (is_news || seen < journalled_at_once || std::has_single_bit(seen))
    write_out(gravest);
}

void report_at_end(Finding finding) {
  const std::lock_guard lock(kept_back().mutex);
  finding.count = 0;
  const std::string key = finding.key;
  kept_back().for_the_end.try_emplace(key, std::move(finding));
}

void withdraw(const std::string& key) {
  const std::lock_guard lock(kept_back().mutex);
  kept_back().for_the_end.erase(key);
}

void flush_reports() {
  KeptBack& kept = kept_back();
  if (kept.process != getpid()) return;  // a child would repeat its parent's
  const std::lock_guard lock(kept.mutex);
  for (auto& [key, repeats] : kept.repeats) {
    if (repeats.gravest.count > 0) write_out(repeats.gravest);
  }
  for (const auto& [key, finding] : std::exchange(kept.for_the_end, {}))
    journal(finding);
}

Finding placed_at(const Location& place, Finding finding) {
  finding.locations = locations_of(place);
  finding.key += fmt::format(" at {}:{}", place.file, place.line);
  return finding;
}

std::vector<Location> locations_of(const Location& place) {
  if (place.file.empty()) return {};
  return {place};
}

void stop(Finding finding) {
  std::fflush(stdout);
  report(std::move(finding));
  flush_reports();
  // Destructors would call into a simulator that is in the middle of a request.
  _exit(1);
}

void stop(const std::string& kind, const std::string& message,
          const Location& place) {
  stop({kind, Severity::error, message, 1, locations_of(place)});
}

}  // namespace warpbook::device
