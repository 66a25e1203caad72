#include "typeset/measurements.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <regex>
#include <stdexcept>
#include <utility>

#include "typeset/source_text.hpp"

namespace warpbook {
namespace {

std::vector<std::string> csv_fields(const std::string& line) {
  static const std::regex field(R"re(("([^"]|"")*"|[^,]*),)re");
  static const std::regex quoting(R"re(^"|"?,$|"("))re");
  std::vector<std::string> fields = matches(line + ",", field);
  for (std::string& text : fields) {
    text = trim(regex_replace(text, quoting, "$1"));
  }
  return fields;
}

}  // namespace

Measurements::Measurements(std::string name, const std::string& csv)
    : name_(std::move(name)) {
  int number = 0;
  for (const std::string& line : split(csv, '\n')) {
    ++number;
    if (line.find_first_not_of(", \t") == std::string::npos) continue;
    if (columns_.empty()) {
      if (line.find_first_of(";\t") < line.find(',')) {
        throw std::runtime_error(fmt::format(
            "{}:{} has semicolons or tabs between its cells: save it with "
            "commas and decimal points, or record it again",
            name_, number));
      }
      columns_ = csv_fields(line);
    } else if (rows_.emplace_back(csv_fields(line)).size() != columns_.size()) {
      throw std::runtime_error(fmt::format(
          "{}:{} does not have the header's {} cells, with commas between",
          name_, number, columns_.size()));
    }
  }
  if (columns_.empty()) throw std::runtime_error(name_ + " is empty");
}

std::size_t Measurements::index_of(const std::string& column) const {
  const auto found = std::ranges::find(columns_, column);
  if (found == columns_.end()) {
    throw std::runtime_error(fmt::format("{} has no column \"{}\", only {}",
                                         name_, column,
                                         fmt::join(columns_, ", ")));
  }
  return static_cast<std::size_t>(found - columns_.begin());
}

std::vector<std::string> Measurements::cells(const std::string& choice,
                                             const std::string& column) const {
  std::vector<std::vector<std::string>> chosen = rows_;
  for (const std::string& condition : split(choice, ',')) {
    const std::size_t equals = condition.find('=');
    if (equals == std::string::npos) {
      throw std::runtime_error(fmt::format(
          "choose rows as in {{column=value, column=value}}, not {{{}}}",
          choice));
    }
    const std::size_t index = index_of(trim(condition.substr(0, equals)));
    const std::string value = trim(condition.substr(equals + 1));
    std::erase_if(chosen, [&](const auto& row) { return row[index] != value; });
  }
  if (chosen.empty()) {
    throw std::runtime_error(
        fmt::format("{} has no row with {{{}}}", name_, choice));
  }
  const std::size_t index = index_of(column);
  std::vector<std::string> cells(chosen.size());
  std::ranges::transform(chosen, cells.begin(),
                         [&](const auto& row) { return row[index]; });
  return cells;
}

std::vector<std::string> Measurements::numbers(
    const std::string& choice, const std::string& column) const {
  std::vector<std::string> chosen = cells(choice, column);
  const auto text = std::ranges::find_if_not(chosen, is_number);
  if (text != chosen.end()) {
    throw std::runtime_error(fmt::format(
        "\"{}\" in column {} of {} is not a number", *text, column, name_));
  }
  return chosen;
}

bool is_number(const std::string& cell) {
  static const std::regex number(R"(-?\d+(\.\d+)?([eE][-+]?\d+)?)");
  return regex_match(cell, number);
}

}  // namespace warpbook
