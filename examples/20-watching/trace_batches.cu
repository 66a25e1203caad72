// Traces a job in two orders, and adds up where the time went in each.
#include <warpbook/options.hpp>
#include <warpbook/warpbook.hpp>

#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include "batches.cuh"
#include "tracer.hpp"

// Each run has its spans, and every operation has the call that queued it.
void check_trace(const std::vector<Span>& spans, int runs) {
  std::map<std::string, int> counts;
  std::map<unsigned, std::string> calls;
  for (const Span& span : spans) {
    warpbook::expect(0 < span.start_ns && span.start_ns <= span.end_ns,
                     span.name + " has a start and an end");
    ++counts[span.name];
    if (span.sort == Span::call) calls[span.correlation] = span.name;
  }
  for (const std::string name : {"prepare", "upload", "compute", "download",
                                 "copy in", "scramble", "copy out"}) {
    warpbook::expect(counts[name] == runs * Batches::count,
                     "each batch has one " + name);
  }
  for (const Span& span : spans) {
    if (span.sort != Span::operation) continue;
    const char* word = span.name == "scramble" ? "Launch" : "Memcpy";
    warpbook::expect(calls[span.correlation].find(word) != std::string::npos,
                     span.name + " leads back to its call");
  }
}

// The milliseconds under each name, within the last range called `order`. The
// spans themselves go into the timeline.
std::map<std::string, double> add_up(const std::vector<Span>& spans,
                                     const std::string& order,
                                     warpbook::Table& timeline) {
  Span run = {};
  for (const Span& span : spans) {
    if (span.name == order) run = span;
  }
  std::map<std::string, double> totals;
  for (const Span& span : spans) {
    if (span.start_ns < run.start_ns || span.start_ns > run.end_ns) continue;
    const double start_ms = (span.start_ns - run.start_ns) / 1e6;
    const double end_ms = (span.end_ns - run.start_ns) / 1e6;
    totals[span.name] += end_ms - start_ms;
    timeline.add({order, span.name, start_ms, end_ms});
  }
  return totals;
}

void print_totals(const std::vector<Span>& spans) {
  warpbook::Table timeline("batch_timeline",
                           {"order", "name", "start_ms", "end_ms"});
  auto plain = add_up(spans, "plain", timeline);
  auto ahead = add_up(spans, "ahead", timeline);
  timeline.record();

  warpbook::Table table("batch_totals",
                        {"where", "name", "plain_ms", "ahead_ms"});
  table.add({"host", "whole job", plain["plain"], ahead["ahead"]});
  for (const char* name : {"prepare", "upload", "compute", "download"}) {
    table.add({"host", name, plain[name], ahead[name]});
  }
  for (const char* name : {"copy in", "scramble", "copy out"}) {
    table.add({"device", name, plain[name], ahead[name]});
  }
  table.print();
}

int main(int argc, char** argv) {
  std::size_t size = 4'000'000, rounds = 8'000;
  std::string file;
  warpbook::Options options("Traces a job with CUPTI.");
  options.number("--size", size, 1, 1 << 26, "Elements in each batch");
  options.number("--rounds", rounds, 1, 100'000, "Arithmetic for each element");
  options.text("--file", file, "Where to write the trace, for Perfetto");
  options.parse(argc, argv);
  warpbook::require_gpu();

  start_tracing();
  Batches batches(static_cast<int>(size), static_cast<int>(rounds));
  for (int turn = 0; turn < 2; ++turn) {  // the first is to warm up
    batches.run_plainly();
    batches.check();
    batches.run_ahead();
    batches.check();
  }
  const std::vector<Span> spans = stop_tracing();

  check_trace(spans, 4);
  print_totals(spans);
  if (file.empty()) return 0;
  warpbook::expect(write_trace(file, spans), file + " can be written");
  std::printf("\nWrote %zu spans to %s.\n", spans.size(), file.c_str());
}
