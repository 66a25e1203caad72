#include "trace_file.hpp"

#include <nlohmann/json.hpp>

#include "scratch.hpp"

namespace warpbook {
namespace {

using nlohmann::json;

constexpr std::uint64_t today_ns = 1'790'000'000'123'456'789;

Span span_of(Span::Sort sort, const std::string& name, std::uint64_t start_ns,
             std::uint64_t end_ns, unsigned correlation = 0) {
  return {.sort = sort,
          .name = name,
          .track = sort == Span::operation ? "stream 7" : "thread 5",
          .start_ns = today_ns + start_ns,
          .end_ns = today_ns + end_ns,
          .correlation = correlation};
}

json events_of(const std::vector<Span>& spans) {
  const Scratch folder;
  EXPECT_TRUE(write_trace(folder.path() / "trace.json", spans));
  return json::parse(folder.read("trace.json")).at("traceEvents");
}

TEST(TraceFile, KeepsNanosecondsAndJoinsACallToItsOperation) {
  const json events =
      events_of({span_of(Span::operation, "add", 4001, 9003, 26),
                 span_of(Span::call, "launch", 0, 3000, 26),
                 span_of(Span::range, "compute", 0, 3500)});
  EXPECT_EQ(events, json::parse(R"([
    {"ph": "M", "name": "process_name", "pid": 1, "args": {"name": "CUDA"}},
    {"ph": "M", "name": "thread_name", "pid": 1, "tid": 1,
     "args": {"name": "thread 5"}},
    {"ph": "X", "name": "compute", "pid": 1, "tid": 1, "ts": 0, "dur": 3.5},
    {"ph": "X", "name": "launch", "pid": 1, "tid": 1, "ts": 0, "dur": 3,
     "bind_id": "0x1a", "flow_out": true},
    {"ph": "M", "name": "thread_name", "pid": 1, "tid": 2,
     "args": {"name": "stream 7"}},
    {"ph": "X", "name": "add", "pid": 1, "tid": 2, "ts": 4.001, "dur": 5.002,
     "bind_id": "0x1a", "flow_in": true}])"));
}

TEST(TraceFile, QuotesAnyName) {
  const json events = events_of({span_of(Span::range, "\"é\"\n\\ %s", 0, 1)});
  EXPECT_EQ(events.back().at("name"), "\"é\" \\ %s");
}

TEST(TraceFile, MayBeEmpty) { EXPECT_EQ(events_of({}).size(), 1); }

TEST(TraceFile, SaysWhenItCannotBeWritten) {
  const Scratch folder;
  EXPECT_FALSE(write_trace(folder.path() / "absent/trace.json", {}));
  EXPECT_FALSE(write_trace("/dev/full", {}));
}

}  // namespace
}  // namespace warpbook
