#include "typeset/recordings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "record/provenance.hpp"
#include "typeset/source_text.hpp"

namespace warpbook {
namespace {

std::string folder_of(const std::string& card) {
  return "book/measurements/" + card;
}

// Whether all of the table comes from examples that not every card can run.
bool needs_newer_card(const Book& book, const std::string& file) {
  if (!fs::exists(book.root / file)) return false;
  std::set<std::string> demanding;
  for (const Example& example : book.examples) {
    if (example.needs.empty()) continue;
    for (const Run& run : example.runs) {
      demanding.insert(command_line(example, run));
    }
  }
  return std::ranges::all_of(
      read_provenance(book.root / file).commands,
      [&](const std::string& command) { return demanding.contains(command); });
}

}  // namespace

std::string Recordings::read(const std::string& file, const char* remedy,
                             const Place& use) {
  if (!fs::exists(book_->root / file)) {
    throw std::runtime_error(
        fmt::format("there is no {}: check the name, or run {}", file, remedy));
  }
  if (!is_stale_.contains(file)) {
    const std::vector<std::string> changed =
        changed_sources(book_->root, read_provenance(book_->root / file));
    is_stale_[file] = !changed.empty();
    if (!changed.empty()) {
      problems_->warning(use,
                         fmt::format("{} is stale, as {} changed: run {}", file,
                                     fmt::join(changed, " and "), remedy));
    }
  }
  return read_source(book_->root, file);
}

Measurements Recordings::table(const std::string& name, const Place& use) {
  std::string file = fmt::format("{}/{}.csv", folder_of(book_->card), name);
  const std::string shipped = fmt::format("{}/{}.csv", folder_of("h100"), name);
  if (!fs::exists(book_->root / file) && needs_newer_card(*book_, shipped)) {
    file = shipped;
  }
  return {file, read(file, "`make bench` on a GPU", use)};
}

std::string Recordings::card_name() const {
  const std::string folder = folder_of(book_->card);
  const auto tables = files_below(book_->root, folder, {".csv"});
  if (tables.empty()) {
    throw std::runtime_error(folder +
                             " has no tables: run `make bench` on that card");
  }
  return read_provenance(book_->root / tables[0]).card.name;
}

}  // namespace warpbook
