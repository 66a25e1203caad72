#include "simulator/observers/checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "report/library_header.hpp"
#include "simulator/observers/aliases.hpp"
#include "simulator/observers/barriers.hpp"
#include "simulator/observers/bounds.hpp"
#include "simulator/observers/masks.hpp"
#include "simulator/observers/names.hpp"
#include "simulator/observers/races.hpp"
#include "simulator/observers/standstill.hpp"
#include "simulator/observers/undefined.hpp"

namespace warpbook::observers {
namespace {

using Cause = machine::Fault::Cause;

struct Explanation {
  Cause cause;
  const char* kind;
  const char* advice;
};

constexpr Explanation explanations[] = {
    {Cause::illegal_address, "out-of-bounds", ""},
    {Cause::misaligned, "misaligned", ""},
    {Cause::address_space, "address-space", ""},
    {Cause::stack_overflow, "out-of-bounds", ""},
    {Cause::assertion, "assert", ""},
    {Cause::trap, "assert", ""},
    {Cause::barrier, "barrier",
     "all threads of a block must come to the same barrier, so move it out of "
     "the branch or the loop in which they differ"},
    {Cause::warp_mask, "warp-mask",
     "every lane that the mask names must make the same call with the same "
     "mask: move the call out of the branch, or take the mask from "
     "__ballot_sync before it"},
    {Cause::hang, "hang",
     "the loop's condition never changes (an unsigned counter is never below "
     "0, and a flag must be volatile or atomic), or it waits for a thread or "
     "block that cannot run, as when a grid has more blocks than fit at once; "
     "if the kernel is merely long, raise --budget"},
    {Cause::unsupported, "unsupported", ""}};

constexpr const char* standstill_advice =
    "a lock is not released on every way out, is taken twice or does not begin "
    "open; or a flag is never set, since its thread has returned, waits at a "
    "barrier or is in a block that cannot start before these end";

// What is worked out once for each kernel, and not for each launch.
struct Facts {
  explicit Facts(const std::shared_ptr<const machine::Program>& code)
      : program(code),
        roles(*code),
        joins(*code),
        arrays(*code),
        polls(may_stand_still(roles)) {
    for (const auto& [address, function] : code->functions) {
      unset[&function] = unset_registers(function);
    }
  }

  std::weak_ptr<const machine::Program> program;
  Roles roles;
  BarrierJoins joins;
  ArrayNames arrays;
  bool polls;
  UnsetRegisters unset;
};

std::shared_ptr<const Facts> facts_of(const machine::Kernel& kernel) {
  static auto& mutex = *new std::mutex;
  static auto& known =
      *new std::map<const machine::Program*, std::shared_ptr<const Facts>>;
  const std::lock_guard lock(mutex);
  std::shared_ptr<const Facts>& facts = known[kernel.program.get()];
  if (facts == nullptr || facts->program.expired()) {
    facts = std::make_shared<const Facts>(kernel.program);
  }
  return facts;
}

bool is_library_kernel(const std::string& name) {
  const std::string start = name.substr(0, name.find_first_of("<("));
  return start.find("cub::") != std::string::npos ||
         start.find("thrust::") != std::string::npos;
}

// A load that races with a store often comes first here, and then finds nothing
// written. That is one bug, and not two.
void drop_consequences(std::vector<Finding>& all) {
  std::set<Location> racing;
  for (const Finding& finding : all) {
    if (finding.kind != "race" || finding.severity != Severity::error) continue;
    racing.insert(finding.locations.begin(), finding.locations.end());
  }
  std::erase_if(all, [&](const Finding& finding) {
    if (finding.kind != "uninitialized" || finding.locations.empty() ||
        !racing.contains(finding.locations[0])) {
      return false;
    }
    excuse_origin(finding.key);
    return true;
  });
}

}  // namespace

Finding describe(const machine::Fault& fault, const std::string& kernel_name) {
  const Explanation& explanation =
      *std::ranges::find(explanations, fault.cause, &Explanation::cause);
  std::string what = fault.what();
  if (fault.cause == Cause::assertion) {
    // The driver's words for the first thread, without its file and function.
    const std::size_t start = std::min(what.find("thread: ["), what.size());
    what = what.substr(start, what.find('\n') - start);
    const std::size_t words = what.find("Assertion ");
    what = words == std::string::npos || !what.ends_with('.')
               ? "an assertion failed"
               : fmt::format("the a{} in thread {}",
                             what.substr(words + 1, what.size() - words - 2),
                             what.substr(8, words - 9));
  }
  Finding finding = {
      .kind = explanation.kind,
      .message = fmt::format("{} (in {}, block {},{},{})", what,
                             short_name(kernel_name), fault.block[0],
                             fault.block[1], fault.block[2]),
      .cause = explanation.advice};
  if (!fault.location.file.empty()) finding.locations = {fault.location};
  if (!fault.loop_start.file.empty() && fault.loop_start != fault.location) {
    finding.locations.push_back(fault.loop_start);
    finding.notes.push_back({"each round begins here", fault.loop_start});
  }
  return finding;
}

struct Checks::Parts {
  Parts(const machine::Kernel& kernel, machine::Launch& launch,
        std::string name, HostLine launch_line, std::function<bool()> is_alone)
      : facts(facts_of(kernel)),
        findings(launch, std::move(name), std::move(launch_line)),
        targets(*kernel.program, launch),
        bounds(findings, targets, launch),
        undefined(findings, targets, facts->unset,
                  is_library_kernel(findings.kernel())),
        races(targets, facts->roles, launch),
        barriers(findings, facts->joins),
        masks(findings),
        aliases(findings, facts->arrays, *kernel.program, launch),
        standstill(facts->roles, std::move(is_alone)) {
    launch.observers.insert(launch.observers.end(),
                            {&bounds, &undefined, &races, &barriers, &masks});
    if (launch.dynamic_shared_bytes > 0 && facts->arrays.names.size() > 1) {
      launch.observers.push_back(&aliases);
    }
    if (facts->polls) launch.observers.push_back(&standstill);
  }

  std::shared_ptr<const Facts> facts;
  Findings findings;
  Targets targets;
  Bounds bounds;
  Undefined undefined;
  Races races;
  Barriers barriers;
  Masks masks;
  Aliases aliases;
  Standstill standstill;
};

Checks::Checks(const machine::Kernel& kernel, machine::Launch& launch,
               std::string kernel_name, HostLine launched_at,
               std::function<bool()> is_alone)
    : parts_(std::make_unique<Parts>(kernel, launch, std::move(kernel_name),
                                     std::move(launched_at),
                                     std::move(is_alone))) {}

Checks::~Checks() = default;

std::vector<Finding> Checks::findings(const machine::Outcome& outcome) {
  parts_->races.report(parts_->findings);
  std::vector<Finding> all = std::move(parts_->findings.all());
  drop_consequences(all);
  if (outcome.fault) {
    const Cause cause = outcome.fault->cause;
    if (!parts_->bounds.objected_last() ||
        (cause != Cause::illegal_address && cause != Cause::misaligned)) {
      all.push_back(describe(*outcome.fault, parts_->findings.kernel()));
    }
    if (cause == Cause::hang && parts_->standstill.has_objected()) {
      all.back().cause = standstill_advice;
    }
  }
  // A kernel of Thrust's has no line of the user's but its launch.
  for (Finding& finding : all) {
    const bool has_line = std::ranges::any_of(
        finding.locations,
        [](const Location& place) { return !is_library_header(place.file); });
    const Location launch =
        has_line ? Location() : parts_->findings.launch_line();
    if (launch.file.empty()) continue;
    finding.locations.insert(finding.locations.begin(), launch);
  }
  return all;
}

}  // namespace warpbook::observers
