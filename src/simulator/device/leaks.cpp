#include "simulator/device/leaks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "simulator/device/device.hpp"
#include "simulator/device/settings.hpp"
#include "simulator/device/stop.hpp"

namespace warpbook::device {
namespace {

using Kind = Allocation::Kind;

constexpr std::chrono::seconds wait_for_lock(2);
std::atomic<bool> is_watching = false;
std::atomic<bool> is_forgiven = false;

struct Leak {
  std::string first;  // in words
  std::uint64_t count = 0;
  std::uint64_t bytes = 0;
};

// Work that was dropped at the end is no fault.
bool had_fault(const Device& device) {
  return device.error != cudaSuccess &&
         device.error != cudaErrorCudartUnloading;
}

Finding describe(const Leak& leak, Kind kind) {
  return {
      .kind = "leak",
      .severity = Severity::warning,
      .message = leak.count == 1
                     ? leak.first + " is never freed"
                     : fmt::format("{} buffers, of {} bytes in all, are never "
                                   "freed; one is {}",
                                   leak.count, leak.bytes, leak.first),
      .count = leak.count,
      .cause = fmt::format(
          "call {} after the last use, or let an object's destructor do it",
          kind == Kind::pinned ? "cudaFreeHost" : "cudaFree"),
      .key = std::to_string(static_cast<int>(kind))};
}

// The loader runs it after the destructors of all that uses the simulator.
[[gnu::destructor]] void report_leaks() {
  if (!is_watching || is_forgiven || is_forked_child()) return;
  const std::unique_lock lock(mutex(), wait_for_lock);
  if (!lock.owns_lock() || std::ranges::any_of(system().devices, had_fault))
    return;
  std::map<std::pair<Location, Kind>, Leak> leaks;
  for (const auto& [begin, allocation] : system().memory.allocations()) {
    if (!allocation.may_be_freed || allocation.kind == Kind::registered)
      continue;
    const auto buffer = observers::buffers().find(begin);
    if (buffer == nullptr) continue;
    Leak& leak = leaks[{buffer->made_at ? buffer->made_at() : Location{},
                        allocation.kind}];
    if (leak.count++ == 0) leak.first = observers::describe(*buffer);
    leak.bytes += allocation.size;
  }
  for (const auto& [origin, leak] : leaks)
    report(placed_at(origin.first, describe(leak, origin.second)));
}

}  // namespace

void watch_for_leaks() {
  if (!settings().checks || is_watching.exchange(true)) return;
  on_exit(
      [](int status, void* /*unused*/) {
        if (status != 0) forgive_leaks();
      },
      nullptr);
}

void forgive_leaks() { is_forgiven = true; }

}  // namespace warpbook::device
