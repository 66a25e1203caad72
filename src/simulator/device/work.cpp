#include "simulator/device/work.hpp"

#include <fmt/format.h>

#include <cstring>

#include "simulator/device/device.hpp"
#include "simulator/device/module.hpp"
#include "simulator/device/settings.hpp"

namespace warpbook::device {
namespace {

// How far a launch's arguments are followed in search of further pointers.
constexpr std::size_t searched_bytes = 1024;
constexpr std::size_t most_searched = 64;

// Gathers the allocations that a kernel can come to.
class Reachable {
 public:
  void follow(Address pointer) {
    // A pointer to the end of an array is as good as one into it.
    for (const Address inside : {pointer, pointer - 1}) {
      if (!memory_->is_ours(pointer_to(inside))) return;
      const Allocation* const found = memory_->find(pointer_to(inside));
      if (found != nullptr && seen_.insert(found).second)
        open_.push_back(inside);
    }
  }
  void search(const std::byte* bytes, std::size_t size) {
    for (std::size_t at = 0; at + sizeof(Address) <= size;
         at += sizeof(Address)) {
      Address word = 0;
      std::memcpy(&word, bytes + at, sizeof word);
      follow(word);
    }
  }
  Spans on_host() {
    for (std::size_t next = 0; next < std::min(open_.size(), most_searched);
         ++next) {
      const Allocation& found = *memory_->find(pointer_to(open_[next]));
      const Address first = open_[next] / sizeof(Address) * sizeof(Address);
      const std::size_t size =
          std::min(searched_bytes, found.begin + found.size - first);
      search(memory_->view(pointer_to(first), size), size);
    }
    Spans spans;
    for (const Allocation* found : seen_) {
      if (memory_->host_range().holds(found->begin, 1))
        spans.push_back(Span::around(found->begin, found->size, true));
    }
    return spans;
  }

 private:
  Memory* memory_ = &system().memory;
  std::set<const Allocation*> seen_;
  std::vector<Address> open_;
};

std::shared_ptr<Work> make(Work::Kind kind, std::string name,
                           const Origin& origin) {
  return std::make_shared<Work>(Work{kind, std::move(name), origin});
}

// A node is not run by the call that made it.
std::string transfer_name(const Origin& origin, const char* noun) {
  return origin.call == nullptr || origin.graph_launch ? noun : origin.call;
}

void add_range(Work& work, const LibraryRange& range) {
  if (range.width == 0 || range.rows == 0) return;
  work.ranges.push_back(range);
  if (!system().memory.host_range().holds(range.begin, 1)) return;
  work.watched.push_back(
      Span::around(range.begin, (range.rows - 1) * range.pitch + range.width,
                   range.is_written));
}

void add_box(Work& work, const Box& box, const cudaExtent& extent,
             bool is_written) {
  if (box.type == cudaMemoryTypeUnregistered) return;
  const Address first = system().memory.address_seen_at(box.first);
  for (std::size_t z = 0; z < extent.depth; ++z) {
    add_range(work, {first + z * box.slice_pitch, extent.width, extent.height,
                     box.row_pitch, is_written});
  }
}

}  // namespace

std::string Work::title() const {
  return kind == Work::Kind::kernel ? fmt::format("the kernel {}", name) : name;
}

Location Work::place_of(const Trace& trace) const {
  return trace.line.file.empty() ? location_of(origin.line) : trace.line;
}

std::shared_ptr<Work> work_for(const KernelCall& call, int device,
                               const Origin& origin) {
  if (!settings().checks) return nullptr;
  auto work = make(Work::Kind::kernel, call.function->readable_name, origin);
  if (!system().memory.has_host_memory()) return work;
  Reachable reachable;
  reachable.search(call.parameters.data(), call.parameters.size());
  for (const auto& [name, address] : call.function->module->addresses(device))
    reachable.follow(address);
  work->watched = reachable.on_host();
  return work;
}

std::shared_ptr<Work> work_for(const Copy& copy, const Origin& origin) {
  if (!settings().checks) return nullptr;
  auto work =
      make(Work::Kind::transfer, transfer_name(origin, "a copy"), origin);
  add_box(*work, copy.to, copy.request.extent, true);
  add_box(*work, copy.from, copy.request.extent, false);
  return work;
}

std::shared_ptr<Work> work_for(const Fill& fill, const Origin& origin) {
  if (!settings().checks) return nullptr;
  auto work =
      make(Work::Kind::transfer, transfer_name(origin, "a memset"), origin);
  const cudaMemsetParams& request = fill.request;
  add_box(*work, fill.to,
          {request.width * request.elementSize, request.height, fill.depth},
          true);
  return work;
}

std::shared_ptr<Work> work_for(const LibraryWork& library,
                               const Origin& origin) {
  if (!settings().checks) return nullptr;
  auto work = make(Work::Kind::library, library.name, origin);
  for (const LibraryRange& range : library.ranges) add_range(*work, range);
  return work;
}

std::shared_ptr<Work> work_for_free(Address begin, std::uint64_t size,
                                    const Origin& origin) {
  if (!settings().checks) return nullptr;
  auto work = make(Work::Kind::free, transfer_name(origin, "a free"), origin);
  add_range(*work, {.begin = begin, .width = size, .is_written = true});
  return work;
}

std::shared_ptr<Work> work_for_host(const Origin& origin) {
  if (!settings().checks) return nullptr;
  return make(Work::Kind::host, "a host function", origin);
}

std::unique_ptr<Footprint> footprint_of(const Work& work) {
  auto footprint = std::make_unique<Footprint>();
  if (work.ranges.empty()) return footprint;
  Trace written{work.kind == Work::Kind::free ? Use::free : Use::write};
  Trace read{Use::read};
  for (const LibraryRange& range : work.ranges) {
    observers::ByteSet& bytes = (range.is_written ? written : read).bytes;
    for (std::uint64_t row = 0; row < range.rows; ++row)
      bytes.add(range.begin + row * range.pitch, range.width);
  }
  for (Trace* trace : {&written, &read}) {
    trace->bytes.seal();
    if (trace->bytes.extent() > 0)
      footprint->traces.push_back(std::move(*trace));
  }
  return footprint;
}

}  // namespace warpbook::device
