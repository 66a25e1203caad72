#include "grader/running/trial.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/random.h>

#include <sstream>

#include "report/journal.hpp"
#include "system/digest.hpp"
#include "toolchain/simulator_options.hpp"
#include "toolchain/stand_ins.hpp"

namespace warpbook::grader {
namespace {

using Excess = Supervised::Excess;
using Kind = channel::Frame::Kind;
using Role = Argument::Role;

constexpr std::size_t device_memory = 128U << 20;
constexpr std::size_t largest_case = 32U << 20;
constexpr std::size_t largest_journal = 64U << 20;
constexpr std::size_t program_memory = std::size_t{4} << 30;

// A case's data do not depend on which other cases there are.
std::uint64_t seed_for(const TestCase& test_case, std::uint64_t seed,
                       int call) {
  const std::string digest =
      sha256(fmt::format("{} {} {}", seed, call, test_case.parameters));
  return std::stoull(digest.substr(0, 16), nullptr, 16);
}

// An output arrives with a value that is wrong in every element: a NaN that no
// arithmetic makes, or a pattern of bits.
void spoil(Argument& output) {
  output.before = output.after;
  const std::size_t width = output.after.width;
  std::string pattern(width, '\xA5');
  if (output.after.sort == Values::Sort::real) {
    pattern.replace(width - 2, 2, "\xFD\x7F");
  }
  const std::string other(width, '\x5A');
  std::string& bytes = output.before.bytes;
  for (std::size_t at = 0; at < bytes.size(); at += width) {
    const bool is_right = std::memcmp(&bytes[at], pattern.data(), width) == 0;
    std::memcpy(&bytes[at], (is_right ? other : pattern).data(), width);
  }
}

channel::Call without_answers(const channel::Call& call) {
  channel::Call bare;
  for (const Argument& it : call) {
    bare.push_back({it.name, it.role, it.before, {}, it.memory});
  }
  return bare;
}

// Takes a program's answer apart, and trusts nothing in it.
class Answer {
 public:
  Answer(std::string_view bytes, std::uint64_t key, Trial& trial)
      : trial_(&trial) {
    channel::Frame frame;
    for (std::uint64_t number = 0; bytes.size() >= sizeof frame; ++number) {
      std::memcpy(&frame, bytes.data(), sizeof frame);
      bytes.remove_prefix(sizeof frame);
      is_forged = frame.key != key || frame.number != number;
      if (is_forged || frame.size > bytes.size()) break;
      take(frame.kind, bytes.substr(0, frame.size));
      bytes.remove_prefix(frame.size);
    }
    trial.report = read_journal(journal_);
  }

  bool is_forged = false;
  bool is_finished = false;

 private:
  void take(Kind kind, std::string_view contents) {
    if (kind == Kind::journal) take_entry(contents);
    if (kind == Kind::entered) is_inside_ = true;
    if (kind == Kind::left) is_inside_ = false;
    if (kind == Kind::values) trial_->returned.emplace_back(contents);
    if (kind == Kind::failure) trial_->failure = contents.substr(0, 500);
    if (kind == Kind::finished) is_finished = true;
    if (kind == Kind::milliseconds && contents.size() == sizeof(float)) {
      trial_->milliseconds = channel::decode<float>(contents);
    }
  }

  void take_entry(std::string_view entry) {
    if (!entry.starts_with("tally ")) {
      journal_ << entry;
    } else if (is_inside_) {
      std::istringstream words{std::string(entry)};
      std::string name;
      std::uint64_t amount = 0;
      words >> name >> name >> amount;
      trial_->tallies[name] += amount;
    }
  }

  Trial* trial_;
  std::stringstream journal_;
  bool is_inside_ = false;
};

bool is_whole(const Trial& trial) {
  std::size_t index = 0;
  for (const channel::Call& call : trial.calls) {
    for (const Argument& it : call) {
      if (index == trial.returned.size() ||
          trial.returned[index].size() != it.before.bytes.size()) {
        return false;
      }
      ++index;
    }
  }
  return true;
}

std::string failure_of(const Supervised& run, const Answer& answer,
                       const Trial& trial, std::chrono::seconds limit) {
  if (answer.is_forged) return "the program meddled with the grader's channel";
  if (run.excess == Excess::output) return "the program printed over 1 MiB";
  if (run.excess == Excess::answer) {
    return "the program made too many launches and calls";
  }
  if (run.excess == Excess::time) {
    return fmt::format("the program was stopped after {} s by the clock",
                       limit.count());
  }
  if (!trial.failure.empty()) return trial.failure;
  if (run.status > 128 && run.status < 128 + 32) {
    return fmt::format("the program crashed with signal {} ({})",
                       run.status - 128, sigdescr_np(run.status - 128));
  }
  if (run.status == 0 && answer.is_finished && is_whole(trial)) return "";
  return fmt::format("the program ended, with status {}, before its time",
                     run.status);
}

std::vector<std::string> simulator_settings(const TestCase& test_case,
                                            std::uint64_t budget,
                                            const fs::path& scratch) {
  budget *= static_cast<std::uint64_t>(test_case.calls);
  std::vector<std::string> settings =
      toolchain::environment_for({.memory = device_memory,
                                  .profile = test_case.is_measured,
                                  .budget = budget,
                                  .total_budget = budget},
                                 "");
  for (std::string& setting : toolchain::StandIns(scratch).environment()) {
    settings.push_back(std::move(setting));
  }
  return settings;
}

}  // namespace

std::size_t checked_size(const channel::Call& call) {
  std::size_t size = 0;
  for (const Argument& it : call) {
    if (it.role == Role::scalar) continue;
    size += std::max(it.before.bytes.size(), it.after.bytes.size());
  }
  if (size > largest_case) {
    throw std::runtime_error("a case's arrays may hold 32 MiB in all");
  }
  return size;
}

Trial run_trial(const Workshop& workshop, const Build& build,
                const TestCase& test_case, const TrialOptions& options) {
  Trial trial;
  channel::Request request{.is_timed = options.is_on_gpu};
  if (getrandom(&request.key, sizeof request.key, 0) < 0) {
    throw std::system_error(errno, std::generic_category(), "getrandom");
  }
  for (int number = 0; number < test_case.calls; ++number) {
    channel::Call call = workshop.arguments(
        test_case, seed_for(test_case, options.seed, number));
    if (!options.is_on_gpu) checked_size(call);
    for (Argument& it : call) {
      if (it.role == Role::output || it.role == Role::result) spoil(it);
    }
    request.calls.push_back(without_answers(call));
    trial.calls.push_back(std::move(call));
  }

  const std::uint64_t key = request.key;
  const std::string message = channel::encode(std::move(request));
  const toolchain::TemporaryFolder scratch;
  const Supervised run = workshop.run(
      build,
      options.is_on_gpu
          ? std::vector<std::string>()
          : simulator_settings(test_case, options.budget, scratch.path()),
      options.confine,
      {.time = options.limit,
       .answer = message.size() + largest_journal,
       .memory = options.is_on_gpu ? 0 : program_memory},
      message);

  const Answer answer(run.answer, key, trial);
  trial.failure = failure_of(run, answer, trial, options.limit);
  trial.timed_out = run.excess == Excess::time;
  trial.printed = run.output;
  return trial;
}

}  // namespace warpbook::grader
