#include "simulator/device/races.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "simulator/device/stop.hpp"

namespace warpbook::device {
namespace {

using observers::Buffer;

// For each piece of work, so that a bug in a long loop stays cheap.
constexpr std::size_t most_rivals = 8;
constexpr std::size_t most_touches_reported = 4096;

struct Party {
  Location place() const { return work->place_of(*trace); }

  const Work* work;
  const Trace* trace;
};

const char* verb_for(Use use) {
  if (use == Use::free) return "frees";
  if (use == Use::exchange || use == Use::accumulate) return "updates";
  return changes(use) ? "writes" : "reads";
}

std::string stream_of(const Work& work) {
  return work.origin.stream ? work.origin.stream->name : "the default stream";
}

// "the kernel add(int*) in stream 2".
std::string title_in_stream(const Work& work) {
  return fmt::format("{} in {}{}", work.title(),
                     work.origin.graph_launch ? "a graph in " : "",
                     stream_of(work));
}

std::string byte_of(const Buffer& buffer, Address byte) {
  return fmt::format("byte {} of {}", byte - buffer.begin, describe(buffer));
}

std::string key_of(const Location& place) {
  return fmt::format("{}:{}", place.file, place.line);
}

void add_location(Finding& finding, const Location& place) {
  if (!place.file.empty() && std::ranges::count(finding.locations, place) == 0)
    finding.locations.push_back(place);
}

void add_note(Finding& finding, std::string text, const HostLine& line) {
  Note note{std::move(text), location_of(line)};
  const auto is_same = [&](const Note& it) {
    return it.text == note.text && it.location == note.location;
  };
  if (!note.location.file.empty() &&
      std::ranges::none_of(finding.notes, is_same))
    finding.notes.push_back(std::move(note));
}

void add_origin(Finding& finding, const Work& work) {
  const Origin& origin = work.origin;
  if (work.kind == Work::Kind::kernel) {
    add_note(finding,
             fmt::format("{} was {} here", work.name,
                         origin.graph_launch ? "put in the graph" : "launched"),
             origin.line);
  }
  add_note(finding, "the graph was launched here", origin.graph_launch);
}

void add_history(Finding& finding, const Buffer& buffer) {
  for (Note& note : history_of(buffer))
    finding.notes.push_back(std::move(note));
}

// A stray access has a finding of its own, and malloc in kernels orders the
// uses of what it hands out again.
std::shared_ptr<const Buffer> buffer_to_blame(Address byte) {
  auto buffer = observers::buffers().find(byte);
  return buffer && buffer->kind != Buffer::Kind::heap ? buffer : nullptr;
}

// A kernel may poll what a small copy writes, and set what it reads.
bool is_flag_for(const Party& copy, const Party& kernel) {
  return moves_flag(*copy.work, *copy.trace) && is_strong(kernel.trace->use) &&
         kernel.trace->use != Use::accumulate &&
         (!changes(copy.trace->use) || kernel.trace->use != Use::set);
}

bool may_race(const Party& a, const Party& b) {
  return may_clash(a.trace->use, b.trace->use) && !is_flag_for(a, b) &&
         !is_flag_for(b, a);
}

std::string missing_wait(const Work& first, const Work& second) {
  const auto& one = first.origin.stream;
  const auto& other = second.origin.stream;
  if (one == other) {
    return "no path of edges leads from one node to the other: make the second "
           "depend on the first, or, in a capture, record an event after the "
           "first and let the second's stream wait for it";
  }
  const bool is_apart_from_default =
      one && other &&
      ((one->is_legacy && other->is_non_blocking) ||
       (other->is_legacy && one->is_non_blocking));
  return fmt::format(
      "{}: call cudaEventRecord in {} after the first, and cudaStreamWaitEvent "
      "in {} before the second, or put both in one stream",
      is_apart_from_default ? "a stream made with cudaStreamNonBlocking and "
                              "the default stream do not wait for each other"
                            : "streams do not wait for each other",
      stream_of(first), stream_of(second));
}

bool store_same_value(const Trace& a, const Trace& b) {
  return a.only_value && a.only_value == b.only_value;
}

void report_race(const Party& first, const Party& second, const Buffer& buffer,
                 Address byte) {
  const Location one = first.place();
  const Location other = second.place();
  Finding finding = {
      .kind = "race",
      .message =
          fmt::format("{} {} {}, which {} {}, and neither waits for the other",
                      title_in_stream(*second.work),
                      verb_for(second.trace->use), byte_of(buffer, byte),
                      title_in_stream(*first.work), verb_for(first.trace->use)),
      .cause = missing_wait(*first.work, *second.work),
      .key = fmt::format("streams {} {}", key_of(std::min(one, other)),
                         key_of(std::max(one, other)))};
  if (store_same_value(*first.trace, *second.trace)) {
    finding.severity = Severity::warning;
    finding.notes.push_back(
        {"both store the same value, so their order does not matter yet"});
  }
  add_location(finding, other);
  add_location(finding, one);
  if (!one.file.empty() && one != other) {
    finding.notes.push_back({fmt::format("{} {} it here", first.work->title(),
                                         verb_for(first.trace->use)),
                             one});
  }
  for (const Work* work : {first.work, second.work}) add_origin(finding, *work);
  for (const Work* work : {first.work, second.work}) {
    if (work->origin.stream &&
        first.work->origin.stream != second.work->origin.stream) {
      add_note(finding, fmt::format("{} was created here", stream_of(*work)),
               work->origin.stream->made_at);
    }
  }
  add_history(finding, buffer);
  report(std::move(finding));
}

// One missing wait is one finding, however many lines it leaves unordered.
// Gives whether the two have any byte to quarrel over.
bool compare(const Work& first, const Work& second, Flags& flags) {
  bool has_met = false;
  for (const Trace& late : second.footprint->traces) {
    for (const Trace& early : first.footprint->traces) {
      if (!may_race({&first, &early}, {&second, &late})) continue;
      const std::optional<Address> byte = early.bytes.shared_with(late.bytes);
      const auto buffer = byte ? buffer_to_blame(*byte) : nullptr;
      if (!byte || !buffer) continue;
      has_met = true;
      if (flags.may_order(first, second, *byte)) continue;
      report_race({&first, &early}, {&second, &late}, *buffer, *byte);
      if (!store_same_value(early, late)) return true;
    }
  }
  return has_met;
}

bool may_race_with_host(const Work& work, const Trace& trace,
                        const Flags& flags) {
  if (is_strong(trace.use) &&
      (trace.use != Use::accumulate || work.was_queried))
    return false;
  return !changes(trace.use) || !flags.is_polled(work, trace);
}

std::string missing_sync(const Work& work) {
  const std::string wait =
      work.origin.stream && !work.origin.stream->is_legacy
          ? fmt::format("cudaStreamSynchronize for {}", stream_of(work))
          : "cudaDeviceSynchronize";
  return fmt::format(
      "{} returns before its work is done: call {}, or wait for an event that "
      "was recorded after it, before the host uses this memory",
      work.kind == Work::Kind::kernel || work.origin.graph_launch ? "a launch"
                                                                  : work.name,
      wait);
}

void report_touch(const Touch& touch, const Party& side, const Buffer& buffer,
                  Address byte) {
  const Work& work = *side.work;
  const Location host = location_of(touch.line);
  const Location call = location_of(work.origin.line);
  Finding finding = {
      .kind = "missing-sync",
      .message = fmt::format(
          "the host {} {} without having waited for {}, which {} it",
          touch.is_write ? "writes" : "reads", byte_of(buffer, byte),
          title_in_stream(work), verb_for(side.trace->use)),
      .cause = missing_sync(work),
      .key = fmt::format("{} {}", key_of(host), key_of(call))};
  for (const Location& place : {host, call, side.place()})
    add_location(finding, place);
  add_origin(finding, work);
  if (!side.place().file.empty()) {
    finding.notes.push_back(
        {fmt::format("{} {} it here", work.title(), verb_for(side.trace->use)),
         side.place()});
  }
  add_history(finding, buffer);
  report(std::move(finding));
}

// Gives whether it was a race.
bool judge(const Touch& touch, const Party& side, Flags& flags) {
  if (!touch.is_write && !changes(side.trace->use)) return false;
  const std::optional<Address> byte =
      side.trace->bytes.first_in(touch.address, touch.address + touch.size);
  if (!byte || touch.tick > flags.known_from(*side.work) ||
      touch.tick < flags.held_until(*side.work))
    return false;
  const auto buffer = buffer_to_blame(*byte);
  if (buffer) report_touch(touch, side, *buffer, *byte);
  return buffer != nullptr;
}

}  // namespace

void find_stream_races(const Work& work, const Rivals& others, Flags& flags) {
  std::size_t rivals = 0;
  for (const Work* other : others.of(work)) {
    const bool has_met = other->submitted < work.submitted
                             ? compare(*other, work, flags)
                             : compare(work, *other, flags);
    if (has_met && ++rivals == most_rivals) return;
  }
}

void find_host_races(const Work& work, const Touches& touches, Flags& flags) {
  const auto meanwhile = between(touches, work.submitted, work.awaited);
  if (meanwhile.empty()) return;
  std::vector<Party> sides;
  for (const Trace& trace : work.footprint->traces) {
    if (may_race_with_host(work, trace, flags))
      sides.push_back({&work, &trace});
  }
  std::size_t reported = 0;
  for (const Touch& touch : meanwhile) {
    const auto races = [&](const Party& it) { return judge(touch, it, flags); };
    if (!touch.is_by_work && std::ranges::any_of(sides, races) &&
        ++reported == most_touches_reported)
      return;
  }
}

void warn_never_awaited(const Work& kernel) {
  Finding finding = {
      .kind = "missing-sync",
      .severity = Severity::warning,
      .message = fmt::format("the program ends without having waited for {}",
                             title_in_stream(kernel)),
      .cause =
          "a launch returns at once, and a GPU may drop what is still queued "
          "at the end, with its errors and what it prints: call "
          "cudaDeviceSynchronize and check its result",
      .key = "never awaited"};
  add_note(finding, "the graph was launched here", kernel.origin.graph_launch);
  report(placed_at(location_of(kernel.origin.line), std::move(finding)));
}

}  // namespace warpbook::device
