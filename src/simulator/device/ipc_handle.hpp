// The bytes by which one process names its memory or its event to another.
#pragma once

#include <cstring>

#include "simulator/device/refusal.hpp"
#include "simulator/device/shared_file.hpp"

namespace warpbook::device {

struct IpcKind {
  std::uint64_t mark;
  const char* getter;
  cudaError_t code_when_garbled;
  const char* reason_when_over;
};

struct IpcHandle {
  std::uint64_t mark = 0;
  Hold hold = {};
};

template <typename Contents>
std::shared_ptr<SharedFile> create_for_ipc() {
  std::shared_ptr<SharedFile> file = SharedFile::create(sizeof(Contents));
  require(file != nullptr && file->as<Contents>() != nullptr,
          cudaErrorMemoryAllocation,
          "the simulator cannot open a file for one more shared object",
          "raise `ulimit -n`, or share fewer at a time");
  return file;
}

template <typename Handle>
Handle handle_for(const IpcKind& kind, const SharedFile& file) {
  const IpcHandle contents = {kind.mark, file.hold()};
  Handle handle{};
  std::memcpy(handle.reserved, &contents, sizeof contents);
  return handle;
}

template <typename Contents, typename Handle>
std::shared_ptr<SharedFile> open_for_ipc(const IpcKind& kind,
                                         const Handle& handle) {
  IpcHandle given;
  std::memcpy(static_cast<void*>(&given), handle.reserved, sizeof given);
  if (given.mark != kind.mark) {
    refuse(kind.code_when_garbled,
           std::string("the handle is not one that ") + kind.getter + " gave",
           "send all of its 64 bytes, and not a pointer to it");
  }
  require(!given.hold.is_ours(), cudaErrorDeviceUninitialized,
          "the handle was made by this same process",
          "within a process, use the original and not a handle");
  std::shared_ptr<SharedFile> file = SharedFile::open(given.hold);
  if (file == nullptr || file->as<Contents>() == nullptr) {
    refuse(cudaErrorInvalidValue,
           std::string(kind.reason_when_over) + ", or its process has ended",
           "the other process must keep it until this one is done with it");
  }
  return file;
}

}  // namespace warpbook::device
