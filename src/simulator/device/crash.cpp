// Explains a crash of the host that CUDA's memory has a part in.
#include <dlfcn.h>
#include <fmt/format.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

#include <csignal>
#include <optional>

#include "simulator/device/memory.hpp"
#include "simulator/device/stop.hpp"

namespace warpbook::device {
namespace {

using observers::buffers;

// What free and delete read before the pointer that they are given.
constexpr Address header_bytes = 16;
// The crash may have come with a lock held that reporting needs.
constexpr unsigned seconds_to_report = 20;

bool (*is_device_memory)(const void*) = nullptr;
struct sigaction earlier_action;
struct sigaction earlier_abort_action;

const char* verb_for([[maybe_unused]] const ucontext_t& context) {
#if defined(__x86_64__)
  // The error code of a page fault. Some sandboxes leave it empty.
  constexpr greg_t is_write = 2;
  const greg_t code = context.uc_mcontext.gregs[REG_ERR];
  if (code != 0) return (code & is_write) != 0 ? "writes" : "reads";
#endif
  return "uses";
}

// The outermost function of MPI on this thread's stack, or null.
const char* running_mpi_call() {
  const char* name = nullptr;
  _Unwind_Backtrace(
      [](_Unwind_Context* frame, void* found) {
        Dl_info code{};
        if (dladdr(pointer_to(_Unwind_GetIP(frame) - 1), &code) == 0 ||
            code.dli_sname == nullptr)
          return _URC_NO_REASON;
        std::string_view symbol = code.dli_sname;
        if (symbol.starts_with("PMPI_")) symbol.remove_prefix(1);
        if (symbol.starts_with("MPI_"))
          *static_cast<const char**>(found) = symbol.data();
        return _URC_NO_REASON;
      },
      static_cast<void*>(&name));
  return name;
}

std::optional<Finding> explain_overrun(Address address, const char* verb) {
  constexpr Address longest = 1 << 20;
  using Kind = observers::Buffer::Kind;
  const auto near = buffers().nearest(address);
  if (near == nullptr ||
      (near->kind != Kind::managed && near->kind != Kind::pinned) ||
      address - near->begin + longest > near->size + 2 * longest) {
    return std::nullopt;
  }
  return Finding{
      .kind = "out-of-bounds",
      .message = fmt::format("host code {} byte {}, outside {}", verb,
                             static_cast<std::int64_t>(address - near->begin),
                             describe(*near)),
      .notes = history_of(*near),
      .cause = address < near->begin
                   ? "an index is negative, or the buffer was given to free or "
                     "delete, which cannot release CUDA's memory"
                   : "the index is wrong, or the size was not given in bytes"};
}

std::optional<Finding> explain_touch(Address address, const char* verb) {
  const auto buffer = buffers().find(address);
  const auto next = buffers().find(address + header_bytes);
  if (buffer == nullptr && next != nullptr && next->begin > address &&
      is_device_memory(pointer_to(next->begin))) {
    return Finding{
        .kind = "address-space",
        .message = fmt::format("host code {} the bytes just before {}", verb,
                               describe(*next)),
        .notes = history_of(*next),
        .cause =
            "free and delete do that: release device memory with cudaFree"};
  }
  Finding finding{
      .kind = "address-space",
      .message = fmt::format("host code {} device memory", verb),
      .cause =
          "only kernels can follow a device pointer: copy the data with "
          "cudaMemcpy, or allocate it with cudaMallocManaged"};
  if (buffer != nullptr) {
    finding.message = fmt::format("host code {} byte {} of {}", verb,
                                  address - buffer->begin, describe(*buffer));
    finding.notes = history_of(*buffer);
  }
  if (is_device_memory(pointer_to(address))) {
    if (const char* const call = running_mpi_call()) {
      finding.message = fmt::format("in {}, {}", call, finding.message);
      finding.cause =
          "this MPI is not CUDA-aware, so it cannot take a device pointer: "
          "copy the data to a host buffer with cudaMemcpy, and give it that";
    }
    return finding;
  }
  if (buffer == nullptr) return explain_overrun(address, verb);
  if (!buffer->is_freed) return std::nullopt;
  finding.kind = "use-after-free";
  finding.message += " that was freed";
  finding.cause = "free a buffer after its last use";
  return finding;
}

std::optional<Finding> explain(const siginfo_t& crash,
                               const ucontext_t& context) {
  if (crash.si_code <= 0) return std::nullopt;  // it was sent, with no address
  if (!is_copying)
    return explain_touch(address_of(crash.si_addr), verb_for(context));
  // A copy with freed memory was reported at its call. So may an overrun of its
  // source have been, which has this key.
  const auto buffer = buffers().find(address_of(crash.si_addr));
  if (buffer != nullptr && buffer->is_freed) return std::nullopt;
  return Finding{
      .kind = "out-of-bounds",
      .message = fmt::format("a copy {} host memory that the program may not "
                             "use, at address {}",
                             verb_for(context), crash.si_addr),
      .cause = "check its host pointer, and its size in bytes",
      .key = "source"};
}

void on_crash(int signal, siginfo_t* crash, void* context) {
  const unsigned earlier_alarm = alarm(seconds_to_report);
  const std::optional<Finding> finding =
      explain(*crash, *static_cast<ucontext_t*>(context));
  if (finding) report(placed_at(caller_location(), *finding));
  flush_reports();
  alarm(earlier_alarm);
  if (!finding && (earlier_action.sa_flags & SA_SIGINFO) != 0) {
    earlier_action.sa_sigaction(signal, crash, context);
    return;
  }
  sigaction(signal, &earlier_action, nullptr);
  // A real fault happens again on return, and now takes its usual course.
  if (crash->si_code <= 0) raise(signal);
}

// A failed assert on the host often follows a launch that nothing checked.
void on_abort(int signal) {
  const unsigned earlier_alarm = alarm(seconds_to_report);
  flush_reports();
  alarm(earlier_alarm);
  sigaction(signal, &earlier_abort_action, nullptr);
  raise(signal);
}

}  // namespace

void explain_crashes(bool (*is_device_address)(const void*)) {
  is_device_memory = is_device_address;
  flush_reports();  // makes what it needs, while that is safe
  struct sigaction action{};
  action.sa_handler = on_abort;
  sigaction(SIGABRT, &action, &earlier_abort_action);
  action.sa_sigaction = on_crash;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSEGV, &action, &earlier_action);
}

}  // namespace warpbook::device
