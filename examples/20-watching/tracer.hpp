// A tracer: CUPTI notes what the host and the card do, and we collect its
// notes as spans.
#pragma once

#include <cupti.h>
#include <cxxabi.h>
#include <dlfcn.h>

#include <warpbook/warpbook.hpp>

#include <cstdlib>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "trace_file.hpp"

// A record's type gets a new number whenever it gains fields at its end. These
// are CUDA 12.4's, and the fields that we read have not moved since.
using KernelRecord = CUpti_ActivityKernel9;
using CopyRecord = CUpti_ActivityMemcpy5;

inline void cupti_check(CUptiResult status) {
  if (status == CUPTI_SUCCESS) return;
  if (status == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED) {
    warpbook::skip("Another tool is watching this program: run it alone.");
  }
  const char* reason = "an unknown error";
  cuptiGetResultString(status, &reason);
  warpbook::expect(false, std::string("CUPTI traces, but it says ") + reason);
}

// CUPTI may call us from a thread of its own, so these have a lock.
inline std::mutex trace_lock;
inline std::vector<Span> traced_spans;
inline std::map<unsigned, Span> half_ranges;  // one end is still to come

// "scramble" for the name that the compiler gave that kernel.
inline std::string kernel_name(const char* mangled) {
  char* plain = abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr);
  const std::string name = plain != nullptr ? plain : mangled;
  std::free(plain);
  return name.substr(0, name.rfind('('));
}

inline const char* copy_name(const CopyRecord& copy) {
  if (copy.copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_HTOD) return "copy in";
  if (copy.copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_DTOH) return "copy out";
  return "copy";
}

template <class Record>
void keep_operation(const Record& record, const std::string& name) {
  const std::string track = "device " + std::to_string(record.deviceId) +
                            ", stream " + std::to_string(record.streamId);
  traced_spans.push_back({Span::operation, name, track, record.start,
                          record.end, record.correlationId});
}

inline void keep_call(const CUpti_ActivityAPI& call) {
  const char* versioned = "";  // such as "cudaMemcpy" and then "_v3020"
  cuptiGetCallbackName(CUPTI_CB_DOMAIN_RUNTIME_API, call.cbid, &versioned);
  const std::string name = versioned;
  traced_spans.push_back({Span::call, name.substr(0, name.rfind("_v")),
                          "thread " + std::to_string(call.threadId), call.start,
                          call.end, call.correlationId});
}

// A range comes as two records with one id, and only its start has the name.
inline void keep_marker(const CUpti_ActivityMarker2& marker) {
  Span& span = half_ranges[marker.id];
  if ((marker.flags & CUPTI_ACTIVITY_FLAG_MARKER_START) != 0) {
    span.sort = Span::range;
    span.name = marker.name != nullptr ? marker.name : "";
    span.track = "thread " + std::to_string(marker.objectId.pt.threadId);
    span.start_ns = marker.timestamp;
  } else {
    span.end_ns = marker.timestamp;
  }
  if (span.start_ns == 0 || span.end_ns == 0) return;
  traced_spans.push_back(span);
  half_ranges.erase(marker.id);
}

// region: keep
inline void keep(const CUpti_Activity* record) {
  if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
    const auto* kernel = reinterpret_cast<const KernelRecord*>(record);
    keep_operation(*kernel, kernel_name(kernel->name));
  } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY) {
    const auto* copy = reinterpret_cast<const CopyRecord*>(record);
    keep_operation(*copy, copy_name(*copy));
  } else if (record->kind == CUPTI_ACTIVITY_KIND_RUNTIME) {
    keep_call(*reinterpret_cast<const CUpti_ActivityAPI*>(record));
  } else if (record->kind == CUPTI_ACTIVITY_KIND_MARKER) {
    keep_marker(*reinterpret_cast<const CUpti_ActivityMarker2*>(record));
  }
}
// end region

// region: buffers
inline void lend_buffer(std::uint8_t** buffer, std::size_t* size,
                        std::size_t* most_records) {
  *size = 1 << 20;
  *buffer = new std::uint8_t[*size];
  *most_records = 0;  // as many as fit
}

inline void take_buffer(CUcontext, std::uint32_t, std::uint8_t* buffer,
                        std::size_t, std::size_t filled) {
  const std::lock_guard<std::mutex> guard(trace_lock);
  CUpti_Activity* record = nullptr;
  while (cuptiActivityGetNextRecord(buffer, filled, &record) == CUPTI_SUCCESS) {
    keep(record);
  }
  delete[] buffer;
}
// end region

// NVTX reads this variable at its first call, and hands all its calls to the
// library that is named there.
inline void send_ranges_to_cupti() {
  Dl_info library = {};
  const bool found = dladdr(dlsym(RTLD_DEFAULT, "cuptiGetVersion"), &library);
  warpbook::expect(found, "CUPTI is linked as a shared library");
  setenv("NVTX_INJECTION64_PATH", library.dli_fname, 1);
}

// Call it before the program's first range.
// region: start
constexpr CUpti_ActivityKind traced_kinds[] = {
    CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMCPY,
    CUPTI_ACTIVITY_KIND_RUNTIME, CUPTI_ACTIVITY_KIND_MARKER};

inline void start_tracing() {
  send_ranges_to_cupti();
  cupti_check(cuptiActivityRegisterCallbacks(lend_buffer, take_buffer));
  for (const auto kind : traced_kinds) cupti_check(cuptiActivityEnable(kind));
}
// end region

// Returns all that happened since the start, in order of time.
// region: stop
inline std::vector<Span> stop_tracing() {
  CUDA_CHECK(cudaDeviceSynchronize());
  for (const auto kind : traced_kinds) cupti_check(cuptiActivityDisable(kind));
  cupti_check(cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));

  std::size_t dropped = 0;
  cupti_check(cuptiActivityGetNumDroppedRecords(nullptr, 0, &dropped));
  warpbook::expect(dropped == 0, "CUPTI had room for every record");
  const std::lock_guard<std::mutex> guard(trace_lock);
  sort_spans(traced_spans);
  return std::exchange(traced_spans, {});
}
// end region
