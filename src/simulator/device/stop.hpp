// Reporting a finding, and ending the program with one.
#pragma once

#include <string>

#include "report/finding.hpp"
#include "simulator/device/caller.hpp"

namespace warpbook::device {

// Journals it, from any thread. Once one kind and key has come a few dozen
// times, its repeats are counted in memory and journalled now and then.
void report(Finding finding);

// Reports it when the program ends, unless it is withdrawn by its key before.
// Its count is taken as 0, so it only raises the severity of an earlier one.
void report_at_end(Finding finding);
void withdraw(const std::string& key);

// Journals what those two have kept back. For every way in which a run ends.
void flush_reports();

// Makes the place its location, and a part of its key.
Finding placed_at(const Location& place, Finding finding);

// No place, if it is empty.
std::vector<Location> locations_of(const Location& place);

// Reports the error, flushes the program's output and exits with status 1.
[[noreturn]] void stop(Finding finding);
[[noreturn]] void stop(const std::string& kind, const std::string& message,
                       const Location& place = caller_location());

// The host crashes, as it does beside a card, if it touches device memory or
// gives a copy a bad pointer. From now on such a crash is explained first.
void explain_crashes(bool (*is_device_address)(const void*));

// Set while this thread reads or writes the program's memory for a copy.
inline thread_local bool is_copying = false;

}  // namespace warpbook::device
