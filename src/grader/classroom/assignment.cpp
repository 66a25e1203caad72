#include "grader/classroom/assignment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "grader/classroom/names.hpp"
#include "grader/description/entry.hpp"

namespace warpbook::classroom {
namespace {

using grader::Entry;

constexpr std::size_t most_hidden_cases = 100;

// Gives the entry's line to whatever `make` throws.
template <typename Make>
auto blaming(const Entry& entry, Make make) try {
  return make();
} catch (const std::runtime_error& error) {
  entry.refuse(error.what());
}

Refusal refusal_at(const Entry& entry) {
  return [entry](const std::string& reason) { entry.refuse(reason); };
}

std::uint64_t read_seed(const Entry& entry) {
  const std::string text = entry.text();
  const char* const end = text.data() + text.size();
  std::uint64_t seed = 0;
  const auto [rest, error] = std::from_chars(text.data(), end, seed);
  if (error != std::errc() || rest != end) {
    entry.refuse("`seed` must be a whole number from 0 to 2^64 - 1");
  }
  return seed;
}

grader::Exercise find(const std::string& name, const fs::path& beside) {
  const fs::path folder = beside / name;
  if (name.find('/') != std::string::npos ||
      fs::exists(folder / "exercise.yaml")) {
    return grader::load_exercise(fs::weakly_canonical(folder));
  }
  std::string names;
  for (const fs::path& one :
       grader::exercise_folders(grader::book_exercises())) {
    if (one.filename() == name) return grader::load_exercise(one);
    names +=
        fmt::format("{}{}", names.empty() ? "" : ", ", one.filename().string());
  }
  throw std::runtime_error(
      fmt::format("`{}` is neither an exercise's folder beside this file nor "
                  "one of the book's: {}",
                  name, names));
}

void read_hidden_case(const Entry& entry, Part& part) {
  if (part.hidden_cases.size() == most_hidden_cases) {
    entry.refuse(fmt::format("an exercise has at most {} hidden cases",
                             most_hidden_cases));
  }
  grader::Parameters values;
  for (const std::string& key : entry.keys()) values[key] = entry[key].text();
  part.hidden_cases.push_back(
      blaming(entry, [&] { return grader::make_case(part.exercise, values); }));
  part.refuse_hidden.push_back(refusal_at(entry));
}

Part read_part(const Entry& entry, const fs::path& beside,
               const fs::path& copy) {
  entry.allow_only({"name", "weight", "hidden"});
  const std::string name = entry["name"].text();
  const auto load = [&] {
    return copy.empty() ? find(name, beside)
                        : grader::load_exercises(copy).at(0);
  };
  Part part{.exercise = blaming(entry["name"], load),
            .weight = entry["weight"].number(0, 10000),
            .refuse = refusal_at(entry)};
  for (const Entry& hidden : entry.list_or_none("hidden")) {
    read_hidden_case(hidden, part);
  }
  return part;
}

}  // namespace

double Part::points_for(const grader::Grade& grade) const {
  if (grade.max_score <= 0) return 0;
  return std::round(100 * weight * grade.score / grade.max_score) / 100;
}

double Assignment::max_points() const {
  double points = 0;
  for (const Part& part : parts) points += part.weight;
  return points;
}

grader::GradeOptions Assignment::options_for(
    const Part& part, const grader::Confinement& confine) const {
  return {.seed = seed, .hidden_cases = part.hidden_cases, .confine = confine};
}

Assignment read_assignment(const fs::path& file, const fs::path& copies) {
  const Entry top = Entry::read(file);
  if (top.has("version") && top["version"].text() != "1") {
    top["version"].refuse("this Warpbook reads version 1 only");
  }
  top.allow_only({"version", "title", "seed", "exercises"});
  Assignment assignment{.file = fs::absolute(file).lexically_normal(),
                        .title = printable(top["title"].text()),
                        .seed = read_seed(top["seed"])};
  for (const Entry& entry : top["exercises"].list()) {
    const std::string number = std::to_string(assignment.parts.size() + 1);
    Part part = read_part(entry, assignment.file.parent_path(),
                          copies.empty() ? copies : copies / number);
    for (const Part& other : assignment.parts) {
      if (folded(other.exercise.name) != folded(part.exercise.name)) continue;
      entry.refuse(fmt::format("`{}` is listed twice", other.exercise.name));
    }
    assignment.parts.push_back(std::move(part));
  }
  if (assignment.max_points() <= 0) {
    top["exercises"].refuse("there is no exercise with a weight above 0");
  }
  return assignment;
}

grader::Grader grader_for(const Part& part) {
  const grader::Grader grader(part.exercise);
  for (std::size_t i = 0; i < part.hidden_cases.size(); ++i) {
    try {
      grader.check(part.hidden_cases[i]);
    } catch (const std::runtime_error& error) {
      part.refuse_hidden[i](error.what());
    }
  }
  return grader;
}

void check_solution(const Assignment& assignment, const Part& part,
                    const grader::Grader& grader,
                    const grader::Confinement& confine) {
  if (!fs::exists(part.exercise.solution())) {
    part.refuse(part.exercise.solution().string() + " is missing");
  }
  const grader::Grade grade = grader.grade(
      part.exercise.solution(), assignment.options_for(part, confine));
  if (grade.is_full()) return;
  const std::string reason = fmt::format(
      "the solution of {} does not get full marks", part.exercise.name);
  // Hidden cases come last, so one is blamed only if all else is well.
  const auto failed =
      std::ranges::find(grade.marks, false, &grader::Mark::passed);
  if (failed != grade.marks.end() && failed->is_hidden) {
    const auto hidden = std::count_if(grade.marks.begin(), failed,
                                      std::mem_fn(&grader::Mark::is_hidden));
    part.refuse_hidden.at(static_cast<std::size_t>(hidden))(
        fmt::format("{} in this case, which may be too large: {}", reason,
                    trim(failed->text)));
  }
  part.refuse(fmt::format("{}\n{}", reason, grader::as_text(grade)));
}

std::string as_points(double points) {
  // Adding 0 turns a negative zero into a plain one.
  return fmt::format("{:.10g}", std::round(points * 100) / 100 + 0.0);
}

}  // namespace warpbook::classroom
