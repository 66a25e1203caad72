#include "grader/exercise.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "grader/description/entry.hpp"
#include "grader/description/schema.hpp"
#include "system/utf8.hpp"

namespace warpbook::grader {
namespace {

constexpr const char* description_file = "exercise.yaml";

}  // namespace

double Exercise::max_score() const {
  double sum = answer_marks + finding_marks;
  for (const Goal& goal : goals) sum += goal.marks;
  return sum;
}

Exercise load_exercise(const fs::path& folder) {
  for (const char* file :
       {description_file, "task.md", "cases.cpp", "starter.cu"}) {
    if (fs::is_regular_file(folder / file)) continue;
    throw std::runtime_error(
        fmt::format("the exercise {} has no {} (letter case matters)",
                    folder.string(), file));
  }
  Exercise exercise;
  exercise.folder = fs::canonical(folder);
  exercise.name = exercise.folder.filename();
  if (!is_name(exercise.name)) {
    throw std::runtime_error(fmt::format(
        "rename {}: an exercise's name has lower-case letters, digits, - and _",
        folder.string()));
  }
  const std::string parent = exercise.folder.parent_path().filename();
  if (parent.size() > 3 && parent.find_first_not_of("0123456789") == 2 &&
      parent[2] == '-') {
    exercise.chapter = parent;
  }
  exercise.task = read_utf8(folder / "task.md");
  if (fs::exists(folder / "notes.md")) {
    exercise.notes = read_utf8(folder / "notes.md");
  }
  read_description(folder / description_file, exercise);
  return exercise;
}

std::vector<fs::path> exercise_folders(const fs::path& top) {
  std::vector<fs::path> folders;
  for (const fs::path file : files_below(top, ".", {description_file})) {
    if (file.filename() == description_file) {
      folders.push_back((top / file).lexically_normal().parent_path());
    }
  }
  return folders;
}

std::vector<Exercise> load_exercises(const fs::path& top) {
  std::vector<Exercise> exercises;
  for (const fs::path& folder : exercise_folders(top)) {
    exercises.push_back(load_exercise(folder));
  }
  std::ranges::sort(exercises, {}, [](const Exercise& it) {
    return std::tie(it.chapter, it.order, it.name);
  });
  return exercises;
}

std::vector<fs::path> public_files(const Exercise& exercise) {
  std::vector<fs::path> files;
  for (const char* file : {description_file, "task.md", "cases.cpp",
                           "starter.cu", "driver.cpp", "library.cu"}) {
    if (fs::exists(exercise.folder / file)) files.emplace_back(file);
  }
  return files;
}

TestCase make_case(const Exercise& exercise, const Parameters& entries) {
  TestCase made{.name = "", .parameters = entries};
  if (const auto name = made.parameters.extract("name")) {
    made.name = name.mapped();
  }
  if (const auto calls = made.parameters.extract("calls")) {
    const std::string& count = calls.mapped();
    if (count.size() != 1 || count[0] < '1' || count[0] > '9') {
      throw std::runtime_error("`calls` must be from 1 to 9");
    }
    made.calls = count[0] - '0';
  }
  const auto wanted = std::views::keys(
      exercise.cases.empty() ? made.parameters : exercise.cases[0].parameters);
  const Entry::Words names(wanted.begin(), wanted.end());
  for (const auto& [key, value] : made.parameters) {
    if (std::ranges::count(names, key) == 0) {
      throw std::runtime_error(
          fmt::format("a case of {} has no `{}`: it has {}", exercise.name, key,
                      fmt::join(names, ", ")));
    }
    if (!is_number(value)) {
      throw std::runtime_error(
          fmt::format("`{}` must be a number, not `{}`", key, value));
    }
  }
  for (const std::string& name : names) {
    if (made.parameters.contains(name)) continue;
    throw std::runtime_error(
        fmt::format("a case of {} needs `{}`", exercise.name, name));
  }
  return made;
}

}  // namespace warpbook::grader
