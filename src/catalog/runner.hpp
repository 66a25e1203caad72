// Runs examples as tests.
#pragma once

#include <ostream>

#include "catalog/catalog.hpp"
#include "system/process.hpp"

namespace warpbook {

struct Tally {
  int passed = 0;
  int failed = 0;
  int skipped = 0;
  std::vector<std::string> names_of_failed = {};
  int runs_left_out = 0;  // on a card, those that only the simulator may make
};

struct Trial {
  std::vector<std::string> wrapper = {};  // words in front of each command
  bool on_simulator = false;
  // If given, each run on the simulator must print what the book in this
  // checkout shows.
  std::filesystem::path root = {};
  // On a card, the simulator makes the runs that are not for a card.
  bool simulates_the_rest = false;
};

// The command that starts the built example.
Command command_for(const std::filesystem::path& build, const Example& example,
                    const Run& run);

// Makes each example's tested runs, and shows their commands and output on
// `out`.
Tally run_examples(const std::filesystem::path& build,
                   const std::vector<Example>& examples, const Trial& trial,
                   std::ostream& out);

}  // namespace warpbook
