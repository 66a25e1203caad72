// Writes a timeline in the Trace Event Format, which Perfetto opens.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

// region: span
struct Span {
  enum Sort { range, call, operation } sort;
  std::string name;
  std::string track;  // a thread of the host, or a stream of a device
  std::uint64_t start_ns, end_ns;
  unsigned correlation;  // the same in a call and in what it queued, or 0
};
// end region

// By their starts, and a span before those that lie within it.
inline void sort_spans(std::vector<Span>& spans) {
  std::sort(spans.begin(), spans.end(), [](const Span& a, const Span& b) {
    return a.start_ns != b.start_ns ? a.start_ns < b.start_ns
                                    : a.end_ns > b.end_ns;
  });
}

inline std::string json_string(const std::string& text) {
  std::string json = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') json += '\\';
    json += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  }
  return json + '"';
}

// The format counts in microseconds, and calls every track a thread.
// region: write
inline void write_span(std::FILE* file, const Span& span, int track,
                       std::uint64_t origin_ns) {
  std::fprintf(file, R"({"ph":"X","name":%s,"pid":1,"tid":%d,)",
               json_string(span.name).c_str(), track);
  if (span.correlation != 0) {
    std::fprintf(file, R"("bind_id":"0x%x","flow_%s":true,)", span.correlation,
                 span.sort == Span::call ? "out" : "in");
  }
  std::fprintf(file, R"("ts":%.3f,"dur":%.3f})",
               static_cast<double>(span.start_ns - origin_ns) / 1000,
               static_cast<double>(span.end_ns - span.start_ns) / 1000);
}
// end region

// Returns whether the whole file could be written.
inline bool write_trace(const std::string& path, std::vector<Span> spans) {
  std::FILE* file = std::fopen(path.c_str(), "w");
  if (file == nullptr) return false;
  sort_spans(spans);
  std::fputs(R"({"traceEvents":[{"ph":"M","name":"process_name","pid":1,)"
             R"("args":{"name":"CUDA"}})",
             file);
  std::map<std::string, int> tracks;
  for (const Span& span : spans) {
    const int next = static_cast<int>(tracks.size()) + 1;
    if (tracks.emplace(span.track, next).second) {
      std::fprintf(file,
                   ",\n"
                   R"({"ph":"M","name":"thread_name","pid":1,"tid":%d,)"
                   R"("args":{"name":%s}})",
                   next, json_string(span.track).c_str());
    }
    std::fputs(",\n", file);
    write_span(file, span, tracks[span.track], spans.front().start_ns);
  }
  std::fputs("]}\n", file);
  const bool failed = std::ferror(file) != 0;
  return std::fclose(file) == 0 && !failed;
}
