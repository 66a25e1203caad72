#include "grader/classroom/marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace warpbook::classroom {
namespace {

// A spreadsheet may write a decimal comma. Three digits after it could be
// thousands, and marks have only two.
std::optional<double> as_number(std::string text) {
  if (text.starts_with('+')) text.erase(0, 1);
  const std::size_t comma = text.find(',');
  if (comma != std::string::npos && text.size() - comma <= 3) text[comma] = '.';
  const char* const end = text.data() + text.size();
  double number = 0;
  const auto [rest, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || rest != end || !(std::abs(number) < 1e6)) {
    return std::nullopt;
  }
  return number;
}

}  // namespace

bool Sheet::is_late() const {
  return std::ranges::any_of(works, [](const Work& work) {
    return work.choice.file && work.choice.file->is_late;
  });
}

double Sheet::adjustment() const {
  double points = 0;
  for (const Adjustment& one : adjustments) points += one.points;
  return points;
}

std::string Marks::points(const Sheet& sheet, std::size_t part) const {
  const std::optional<grader::Grade>& grade = sheet.works[part].grade;
  return grade ? as_points(assignment.parts[part].points_for(*grade)) : "";
}

std::optional<double> Marks::total(const Sheet& sheet) const {
  bool has_marks = !sheet.adjustments.empty();
  double sum = sheet.adjustment();
  for (std::size_t part = 0; part < sheet.works.size(); ++part) {
    const std::optional<grader::Grade>& grade = sheet.works[part].grade;
    if (!grade) continue;
    has_marks = true;
    sum += assignment.parts[part].points_for(*grade);
  }
  return has_marks ? std::optional(std::max(sum, 0.0)) : std::nullopt;
}

std::vector<Note> Marks::notes(const Sheet& sheet) const {
  std::vector<Note> all = sheet.notes;
  for (std::size_t part = 0; part < sheet.works.size(); ++part) {
    const std::string& name = assignment.parts[part].exercise.name;
    const Work& work = sheet.works[part];
    for (const Note& note : work.choice.notes) {
      all.push_back({note.kind, fmt::format("{}: {}", name, note.text)});
    }
    if (work.grade && work.grade->timed_out_by_clock) {
      all.push_back({"timeout", fmt::format("{}: stopped by the clock, so a "
                                            "regrade may give another mark",
                                            name)});
    }
  }
  return all;
}

void read_adjustments(const fs::path& file, Marks& marks) {
  const auto is_header = [](const Cells& row) {
    return find_column(row, {"id"}) && find_column(row, {"points"});
  };
  const Table table = read_table(file, is_header, "ID, Points and Reason");
  const Directory directory(marks.roster);
  for (const Row& row : table.rows) {
    const auto cell = [&](const char* name) {
      return cell_under({name}, table.header, row.cells);
    };
    const Matches students = directory.with_label(cell("id"));
    if (students.size() != 1) {
      throw error_at(file, row.line,
                     fmt::format("\"{}\" is not the ID of a student in this "
                                 "class",
                                 cell("id")));
    }
    const std::optional<double> points = as_number(cell("points"));
    if (!points) {
      throw error_at(file, row.line,
                     fmt::format("\"{}\" is not a number of points, such as 5 "
                                 "or -2.5",
                                 cell("points")));
    }
    if (as_number(cell("reason"))) {
      throw error_at(file, row.line,
                     fmt::format("the reason \"{}\" is a number: write points "
                                 "with a decimal point, as in -2.5",
                                 cell("reason")));
    }
    marks.sheets[students[0]].adjustments.push_back({*points, cell("reason")});
  }
}

}  // namespace warpbook::classroom
