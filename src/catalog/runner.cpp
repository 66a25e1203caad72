#include "catalog/runner.hpp"

#include <warpbook/gpu.hpp>

#include "catalog/simulation.hpp"
#include "catalog/transcript.hpp"
#include "system/text_file.hpp"

namespace warpbook {
namespace {

// The count of the tally that a run or an example belongs to.
using Verdict = int Tally::*;

// One tested run of an example.
struct Attempt {
  const fs::path& build;
  const Example& example;
  const Run& it;
  const Trial& trial;
  std::ostream& out;

  void leave_out() const {
    if (it.sort == Run::Sort::hanging) {
      out << "\nLeft out `" << command_line(example, it)
          << "`, which may hang a GPU. This is safe:\n  ";
    } else {
      out << "\nLeft out a run that is meant for the simulator:\n  ";
    }
    out << simulated_command_line(example, it, Manner::explaining) << '\n';
  }

  Verdict on_card() const {
    announce(command_line(example, it));
    Command command = command_for(build, example, it);
    command.words.insert(command.words.begin() + std::ssize(it.tool),
                         trial.wrapper.begin(), trial.wrapper.end());
    return judge_ending(run(command, &out));
  }

  Verdict on_simulator() const {
    if (it.sort != Run::Sort::hanging) {
      const Simulation simulation = show(manner_of_output(it));
      if (!it.finds.empty() || simulation.report.findings.empty()) {
        const Verdict verdict = judge_ending(simulation.outcome);
        if (verdict != &Tally::passed) return verdict;
        if (!agrees_with_book(simulation.outcome.output)) return &Tally::failed;
        if (it.finds.empty()) return &Tally::passed;
      }
    }
    const std::string unexpected =
        surprises(it, show(Manner::explaining).report.findings);
    // A run that declares nothing comes here only after a finding.
    if (unexpected.empty() && !it.finds.empty()) return &Tally::passed;
    out << "FAILED: the findings are not those that FINDS declares in examples/"
        << example.chapter << "/CMakeLists.txt\n"
        << unexpected;
    return &Tally::failed;
  }

  void announce(const std::string& command) const {
    out << "\n$ " << command
        << (it.expected_status() == 0 ? "" : "   # fails on purpose")
        << std::endl;  // NOLINT(performance-avoid-endl): a long wait may follow
  }

  Simulation show(Manner manner) const {
    announce(simulated_command_line(example, it, manner));
    Simulation simulation = simulate(build, example, it, manner);
    out << simulation.outcome.output;
    return simulation;
  }

  Verdict judge_ending(const Outcome& outcome) const {
    if (outcome.status == skipped_status) return &Tally::skipped;
    if (outcome.status != it.expected_status()) {
      out << "FAILED: " << example.name << " ended with status "
          << outcome.status << ", not " << it.expected_status() << '\n';
      return &Tally::failed;
    }
    return &Tally::passed;
  }

  bool agrees_with_book(const std::string& output) const {
    if (trial.root.empty()) return true;
    const std::string file = output_file(example, it);
    // Whoever writes an example may have no card yet. The book's checks fail if
    // a chapter asks for the missing file.
    if (!fs::exists(trial.root / file)) {
      out << "There is no " << file << " to compare this with.\n";
      return true;
    }
    const std::string difference =
        first_difference(read_text(trial.root / file),
                         without_root(output, trial.root), example.varies);
    if (difference.empty()) return true;
    out << "FAILED: in " << file << ", " << difference
        << "\nIf the example has changed, run `make outputs` on a GPU, or "
           "`make simulated` if that file is the simulator's. If this "
           "depends on the card, see VARIES in docs/writing.md.\n";
    return false;
  }
};

Verdict run_example(const fs::path& build, const Example& example,
                    const Trial& trial, int& runs_left_out, std::ostream& out) {
  const std::string& obstacle =
      trial.on_simulator && example.unavailable.empty() ? example.gpu_only
                                                        : example.unavailable;
  if (!obstacle.empty()) {
    out << "\nSkipped " << example.name << ": " << obstacle << '\n';
    return &Tally::skipped;
  }
  for (const Run& it : example.runs) {
    if (!it.is_tested()) continue;
    const Attempt attempt = {build, example, it, trial, out};
    const bool takes_card = !trial.on_simulator && it.is_for_card();
    if (!takes_card && !trial.on_simulator && !trial.simulates_the_rest) {
      attempt.leave_out();
      ++runs_left_out;
      continue;
    }
    const Verdict verdict =
        takes_card ? attempt.on_card() : attempt.on_simulator();
    if (verdict != &Tally::passed) return verdict;
  }
  return &Tally::passed;
}

}  // namespace

Command command_for(const std::filesystem::path& build, const Example& example,
                    const Run& run) {
  Command command = {.words = run.tool, .environment = launcher_settings()};
  command.words.push_back(build / "examples" / example.name);
  command.words.insert(command.words.end(), run.options.begin(),
                       run.options.end());
  return command;
}

Tally run_examples(const std::filesystem::path& build,
                   const std::vector<Example>& examples, const Trial& trial,
                   std::ostream& out) {
  Tally tally;
  for (const Example& example : examples) {
    const Verdict verdict =
        run_example(build, example, trial, tally.runs_left_out, out);
    ++(tally.*verdict);
    if (verdict == &Tally::failed)
      tally.names_of_failed.push_back(example.name);
  }
  return tally;
}

}  // namespace warpbook
