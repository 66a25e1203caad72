#include "simulator/device/ending.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "simulator/device/device.hpp"
#include "simulator/device/progress.hpp"
#include "simulator/device/settings.hpp"
#include "simulator/device/stop.hpp"

namespace warpbook::device {
namespace {

constexpr std::chrono::seconds patience(2);
constexpr unsigned seconds_after_abort = 60;

std::atomic<bool> is_over = false;
struct sigaction earlier_on_abort;

// The program's destructors may have taken such memory away.
bool has_registered_memory() {
  return std::ranges::any_of(
      system().memory.allocations(), [](const auto& entry) {
        return entry.second.kind == Allocation::Kind::registered;
      });
}

// For as long as blocks keep ending: a kernel may be waiting for the host.
void run_for_findings() {
  is_over = true;
  if (has_registered_memory()) return;
  Scheduler& scheduler = system().scheduler;
  std::uint64_t blocks = 0;
  do {
    blocks = Progress::all_blocks_done();
    scheduler.wait_until_idle(patience);
  } while (!scheduler.is_idle() && Progress::all_blocks_done() != blocks);
}

// Work that is still queued is dropped, as on a card. The program's remaining
// destructors then get an error, and never results that were not computed.
void abandon_work(bool has_aborted) {
  if (is_forked_child()) return;
  const std::unique_lock lock(mutex(), patience);
  if (!lock.owns_lock()) return;
  System& all = system();
  if (has_aborted && !all.history.has_suspects()) return;
  const Tick end = next_tick();
  if (!all.scheduler.is_idle()) {
    if (settings().checks) run_for_findings();
    for (Device& device : all.devices) device.fail(cudaErrorCudartUnloading);
    all.scheduler.wait_until_idle(patience);
  }
  all.history.close();
  if (!has_aborted) all.history.warn_of_kernels_unknown_at(end);
}

// An assert on a result that was not waited for is how a race often shows.
void end_at_abort(int signal) {
  // After an abort in malloc, the next malloc might never return.
  alarm(seconds_after_abort);
  abandon_work(true);
  alarm(0);
  sigaction(signal, &earlier_on_abort, nullptr);
  raise(signal);
}

}  // namespace

void prepare_ending() {
  std::atexit([] { abandon_work(false); });
  if (!settings().checks) return;
  struct sigaction action{};
  action.sa_handler = end_at_abort;
  sigaction(SIGABRT, &action, &earlier_on_abort);
}

void end_program() {
  system().history.close();
  if (!is_over) system().flush_output();
  std::fflush(stdout);
  flush_reports();
  // Destructors would call into a simulator that is in the middle of a request.
  _exit(1);
}

bool has_ended() { return is_over; }

}  // namespace warpbook::device
