#include "grader/marking/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "simulator/ptx/mangling.hpp"

namespace warpbook::grader {
namespace {

using Names = std::set<std::string>;

std::string library_with(const std::string& header) {
  for (const std::string folder : {"/include/", "/cccl/"}) {
    const auto is_below = [&](const char* name) {
      return header.find(folder + name) != std::string::npos;
    };
    if (is_below("cub/")) return "cub";
    if (is_below("thrust/")) return "thrust";
    if (is_below("cooperative_groups")) return "cooperative-groups";
  }
  return "";
}

// Libraries that are only headers leave their lines in the PTX. A kernel that
// was never launched, as for a student's own main(), does not count.
Names header_libraries(const std::string& ptx, const Names& launched) {
  Names files_used;
  std::map<std::string, std::string> library_of_file;
  bool counts = false;
  for (const std::string& line : split(ptx, '\n')) {
    std::string directive;
    std::string number;
    std::istringstream(line) >> directive >> number;
    const std::size_t entry = line.find(".entry ");
    if (directive == ".loc") {
      if (counts) files_used.insert(number);
    } else if (directive == ".file") {
      library_of_file[number] = library_with(line);
    } else if (entry != std::string::npos) {
      const std::string rest = line.substr(entry + 7);
      counts =
          launched.contains(ptx::demangled(rest.substr(0, rest.find('('))));
    } else if (directive == ".func" || number == ".func") {
      counts = true;
    }
  }
  Names libraries;
  for (const std::string& file : files_used) {
    libraries.insert(library_of_file[file]);
  }
  return libraries;
}

std::string library_breach(const Exercise& exercise,
                           const std::vector<CaseOutcome>& outcomes,
                           const std::string& ptx) {
  Names launched;
  bool calls_cublas = false;
  for (const CaseOutcome& it : outcomes) {
    if (it.is_hidden) continue;
    launched.insert(it.kernels.begin(), it.kernels.end());
    calls_cublas = calls_cublas || it.count("library_calls") != 0;
  }
  Names used = header_libraries(ptx, launched);
  if (calls_cublas) used.insert("cublas");
  for (const std::string& kernel : launched) {
    if (kernel.find("thrust::") != std::string::npos) used.insert("thrust");
  }
  // Thrust comes before CUB, which it is built on.
  for (const std::string library :
       {"thrust", "cub", "cublas", "cooperative-groups"}) {
    if (!used.contains(library) || !exercise.forbidden.contains(library))
      continue;
    return fmt::format("It uses {}{}, which this exercise forbids.",
                       library_title(library),
                       library == "cub" ? ", by itself or through Thrust" : "");
  }
  for (const std::string& library : exercise.required) {
    if (used.contains(library)) continue;
    return fmt::format("It does not use {}, which this exercise asks for.",
                       library_title(library));
  }
  return "";
}

// Partial results may go to the host, but not the data.
std::string host_breach(const Exercise& exercise, const CaseOutcome& measured) {
  const std::uint64_t bytes =
      (measured.count("bytes_to_host") + measured.count("host_visible_bytes")) /
      static_cast<std::uint64_t>(measured.test_case.calls);
  if (exercise.allows_host_work || bytes <= measured.bytes / 8 + 4096)
    return "";
  return fmt::format(
      "In the case \"{}\" it copies {} bytes to the host, or allocates them as "
      "managed or pinned memory. The work must be done on the device.",
      measured.test_case.name, bytes);
}

// The work must be in wide launches, and no one warp may do much of it: so a
// wide launch for show does not cover for a loop in one thread.
std::string parallelism_breach(const Parallelism& least,
                               const std::vector<CaseOutcome>& outcomes) {
  if (least.threads == 0) return "";
  const CaseOutcome& measured = measured_among(outcomes);
  std::uint64_t wide_bytes = 0;
  std::uint64_t serial_requests = 0;
  for (auto counts : measured.launches) {
    serial_requests += counts["most_warp_global_requests"];
    if (counts["threads_touching_global"] >= least.threads &&
        counts["blocks"] >= least.blocks) {
      wide_bytes += counts["sectors"] * 32;
    }
  }
  // A run that went wrong may not have come to its wide launch.
  const bool is_narrow =
      measured.is_right() ? wide_bytes < measured.bytes / 4
                          : std::ranges::all_of(
                                outcomes,
                                [](const CaseOutcome& it) {
                                  return it.is_hidden || it.widest_launch <= 1;
                                });
  if (is_narrow) {
    return fmt::format(
        "In the case \"{}\" the work must be done by kernels with at least {}.",
        measured.test_case.name, as_text(least));
  }
  serial_requests /= static_cast<std::uint64_t>(measured.test_case.calls);
  if (!measured.is_right() || serial_requests <= measured.elements / 8)
    return "";
  return fmt::format(
      "In the case \"{}\" {} loads and stores follow one another in a single "
      "warp. Share that work among the threads.",
      measured.test_case.name, serial_requests);
}

}  // namespace

const CaseOutcome& measured_among(const std::vector<CaseOutcome>& outcomes) {
  return *std::ranges::find_if(
      outcomes, [](const auto& it) { return it.test_case.is_measured; });
}

std::optional<Breach> find_breach(const Exercise& exercise,
                                  const std::vector<CaseOutcome>& outcomes,
                                  const std::string& ptx) {
  for (const Breach& breach :
       {Breach{"libraries", library_breach(exercise, outcomes, ptx)},
        Breach{"host-work", host_breach(exercise, measured_among(outcomes))},
        Breach{"parallelism",
               parallelism_breach(exercise.parallelism, outcomes)}}) {
    if (!breach.reason.empty()) return breach;
  }
  return std::nullopt;
}

}  // namespace warpbook::grader
