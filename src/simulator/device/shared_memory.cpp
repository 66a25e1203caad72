#include "simulator/device/shared_memory.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "simulator/device/device.hpp"
#include "simulator/device/ipc_handle.hpp"
#include "simulator/device/settings.hpp"
#include "simulator/device/stop.hpp"
#include "simulator/observers/written.hpp"

namespace warpbook::device {
namespace {

constexpr IpcKind memory_kind = {0x57424d454d4f5259, "cudaIpcGetMemHandle",
                                 cudaErrorInvalidValue, "the memory was freed"};

struct Opener {
  std::atomic<pid_t> process;  // or 0
  Hold hold;
};

// What all processes see of one allocation.
struct Export {
  Hold memory;
  std::uint64_t offset;
  std::uint64_t size;
  std::array<Opener, 200> openers;
};

}  // namespace

// It ends with the allocation, or with the mapping of it.
struct Sharing {
  explicit Sharing(std::shared_ptr<SharedFile> its_file)
      : file(std::move(its_file)), shared(file->as<Export>()) {}
  Sharing(const Sharing&) = delete;
  Sharing& operator=(const Sharing&) = delete;
  ~Sharing() {
    if (opener == nullptr) return;
    opener->hold = {};
    opener->process = 0;
  }

  std::shared_ptr<SharedFile> file;
  Export* shared;
  Opener* opener = nullptr;
  unsigned opens = 0;
};

namespace {

// What other processes write cannot be seen.
void count_as_written(const Allocation& allocation) {
  if (settings().checks)
    observers::mark_written(allocation.begin, allocation.size);
}

Allocation* already_open(std::uint64_t file, int device) {
  Memory& memory = system().memory;
  for (const auto& [begin, allocation] : memory.allocations()) {
    if (allocation.is_imported && allocation.device == device &&
        allocation.sharing->file->hold().file == file)
      return memory.find(pointer_to(begin));
  }
  return nullptr;
}

void enter(Sharing& sharing) {
  for (Opener& opener : sharing.shared->openers) {
    // A process may end without closing the memory.
    pid_t owner = opener.process;
    if (owner != 0 && kill(owner, 0) == 0) continue;
    if (!opener.process.compare_exchange_strong(owner, getpid())) continue;
    opener.hold = sharing.file->hold();
    sharing.opener = &opener;
    return;
  }
  refuse(cudaErrorTooManyPeers, "too many processes have opened this memory",
         "let each call cudaIpcCloseMemHandle when it is done");
}

}  // namespace

cudaIpcMemHandle_t export_memory(Allocation& allocation) {
  if (!allocation.sharing) {
    const Memory& memory = system().memory;
    require(memory.file() != nullptr, cudaErrorNotSupported,
            "the simulator may not make a file as large as its memory",
            "lift `ulimit -f`");
    auto sharing = std::make_shared<Sharing>(create_for_ipc<Export>());
    sharing->shared->memory = memory.file()->hold();
    sharing->shared->offset = memory.offset_of(allocation);
    sharing->shared->size = allocation.size;
    allocation.sharing = std::move(sharing);
    count_as_written(allocation);
  }
  return handle_for<cudaIpcMemHandle_t>(memory_kind, *allocation.sharing->file);
}

void* open_memory(const cudaIpcMemHandle_t& handle, int device) {
  const auto sharing =
      std::make_shared<Sharing>(open_for_ipc<Export>(memory_kind, handle));
  Allocation* allocation = already_open(sharing->file->hold().file, device);
  if (allocation == nullptr) {
    const Export& shared = *sharing->shared;
    const auto memory = SharedFile::open(shared.memory);
    require(memory != nullptr, cudaErrorMapBufferObjectFailed,
            "the other process's memory cannot be opened",
            "it must not end before this one is done with it");
    enter(*sharing);
    allocation = &system().memory.import_from(*memory, shared.offset,
                                              shared.size, device);
    allocation->sharing = sharing;
    count_as_written(*allocation);
  }
  ++allocation->sharing->opens;
  return pointer_to(allocation->begin);
}

void close_memory(void* pointer) {
  Memory& memory = system().memory;
  const Allocation* const found = memory.find(pointer);
  require(found != nullptr && found->is_imported &&
              found->begin == address_of(pointer),
          "the pointer is not one that cudaIpcOpenMemHandle gave, or is "
          "already closed",
          "the process that opened the memory closes it, and the one that "
          "allocated it calls cudaFree");
  if (--found->sharing->opens > 0) return;
  for (const Device* user : system().contexts())
    system().scheduler.wait(system().scheduler.all_of(user->index));
  system().flush_output();
  memory.release(address_of(pointer));
}

void check_nobody_has_open(const Allocation& freed) {
  if (!settings().checks) return;
  const auto is_open = [](const Opener& opener) {
    return opener.process != 0 && opener.hold.lasts();
  };
  const auto buffer = observers::buffers().find(freed.begin);
  if (!buffer || std::ranges::none_of(freed.sharing->shared->openers, is_open))
    return;
  report(placed_at(
      freed.freed_at ? freed.freed_at() : caller_location(),
      {.kind = "use-after-free",
       .message = fmt::format("{} is freed while another process has it open",
                              describe(*buffer)),
       .notes = history_of(*buffer),
       .cause = "let that process call cudaIpcCloseMemHandle and say so, and "
                "free the memory only then"}));
}

}  // namespace warpbook::device
