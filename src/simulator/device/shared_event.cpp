#include "simulator/device/shared_event.hpp"

#include "simulator/device/device.hpp"
#include "simulator/device/ending.hpp"
#include "simulator/device/ipc_handle.hpp"
#include "simulator/device/stop.hpp"

namespace warpbook::device {
namespace {

constexpr IpcKind event_kind = {0x57424556454e5453, "cudaIpcGetEventHandle",
                                cudaErrorMapBufferObjectFailed,
                                "the event was destroyed"};
// To wait for a device is not to wait for what was only asked about.
constexpr int no_device = -1;

// Records may end in any order, so each has a place, until that is used again.
struct Record {
  std::atomic<std::uint64_t> done;
  std::atomic<std::uint64_t> awaited;  // by another process
  Hold recorder;
};

struct Records {
  Record& at(std::uint64_t number) { return ring.at(number % ring.size()); }

  Bell bell;
  std::atomic<std::uint64_t> begun;
  std::atomic<std::uint64_t> latest;
  std::array<Record, 4096> ring;
};

struct Entered {
  Records& all() const { return *file->as<Records>(); }
  Record& record() const { return all().at(number); }
  bool is_done() const { return record().done >= number; }
  void publish() const {
    if (!is_done()) record().done = number;
    all().bell.ring();
  }

  std::shared_ptr<SharedFile> file;
  std::uint64_t number;
};

// This process's records that have not ended, by their tasks.
std::map<std::shared_ptr<Task>, Entered>& pending() {
  static auto* const all = new std::map<std::shared_ptr<Task>, Entered>;
  std::erase_if(*all, [](const auto& entry) { return entry.first->is_done; });
  return *all;
}

void await(const Entered& entered, Device& device, const HostLine& line) {
  Bell& bell = entered.all().bell;
  for (std::uint32_t heard = bell.rings(); !entered.is_done();
       heard = bell.rings()) {
    if (has_ended()) device.fail(cudaErrorCudartUnloading);
    if (device.has_failed) return;
    if (!entered.record().recorder.lasts() && !entered.is_done()) {
      report(placed_at(
          line(),
          {.kind = "hang",
           .message = "this waits for an event of another process, which "
                      "ended before the work in front of the event did",
           .cause = "see whether that process crashed; if not, let it call "
                    "cudaDeviceSynchronize before it ends"}));
      const std::lock_guard lock(mutex());
      end_program();
    }
    bell.wait(heard);
  }
}

}  // namespace

SharedEvent::SharedEvent() : file_(create_for_ipc<Records>()) {}

SharedEvent::SharedEvent(const cudaIpcEventHandle_t& handle)
    : file_(open_for_ipc<Records>(event_kind, handle)) {}

cudaIpcEventHandle_t SharedEvent::handle() const {
  return handle_for<cudaIpcEventHandle_t>(event_kind, *file_);
}

std::shared_ptr<Task> SharedEvent::record(const std::shared_ptr<Task>& after) {
  const Entered entered{file_, ++file_->as<Records>()->begun};
  entered.record().recorder = file_->hold();
  entered.all().latest = number_ = entered.number;
  Scheduler& scheduler = system().scheduler;
  // Another process may tell this one's host that the work is done.
  const auto announce = [entered, &scheduler, known = after->known] {
    if (!has_ended()) scheduler.tell_host(known);
    entered.publish();
  };
  if (after->is_done) {
    announce();
    return task_ = after;
  }
  task_ = scheduler.add(after->device, {after},
                        [announce, &owner = system().device(after->device)] {
                          const std::lock_guard lock(mutex());
                          if (owner.error != cudaErrorCudartUnloading)
                            announce();
                        });
  pending().emplace(task_, entered);
  scheduler.want(task_);
  return task_;
}

std::shared_ptr<Task> SharedEvent::latest(int device) {
  const Entered entered{file_, file_->as<Records>()->latest};
  // The task may not yet have noticed what another process already knows.
  if (entered.number == number_ &&
      (!task_ || task_->is_done || !entered.is_done()))
    return task_;
  number_ = entered.number;
  Scheduler& scheduler = system().scheduler;
  if (entered.is_done()) return task_ = scheduler.add(no_device, {});
  entered.record().awaited = number_;
  // The other process may have put the record behind some of this one's.
  Tasks before;
  for (const auto& [task, own] : pending()) {
    if (own.record().awaited >= own.number) before.push_back(task);
  }
  return task_ = scheduler.add(
             no_device, before,
             [entered, &scheduler, &owner = system().device(device),
              line = lazy_caller_location()] {
               scheduler.stand_aside([&] { await(entered, owner, line); });
             });
}

}  // namespace warpbook::device
