// The subcommands that grade nothing.
#include <fmt/format.h>

#include "cli/student/choice.hpp"
#include "cli/student/commands.hpp"
#include "grader/grader.hpp"
#include "grader/wording.hpp"
#include "system/digest.hpp"

namespace warpbook::cli {

using grader::Exercise;
using grader::Workspace;

namespace {

std::string state_of(const Workspace& workspace, const Exercise& exercise) {
  if (workspace.is_done(exercise)) return "done";
  const fs::path file = workspace.file_of(exercise);
  if (!fs::exists(file)) return "no file";
  const Workspace::Progress last = workspace.progress(exercise);
  if (last.max_score == 0) return "to do";
  if (last.file_sha256 != sha256_of_file(file)) return "changed";
  return fmt::format("{} of {}", last.score, last.max_score);
}

}  // namespace

Workspace required_workspace() {
  const auto workspace = Workspace::around(".");
  if (!workspace) {
    throw std::runtime_error(
        "this folder is in no workspace: go to yours, or make one with "
        "`warpbook init DIR`");
  }
  return *workspace;
}

Exercise choose_exercise(const std::string& name) {
  const auto workspace = Workspace::around(".");
  if (workspace) {
    for (const Exercise& it : workspace->exercises()) {
      if (name.empty() ? !workspace->is_done(it)
                       : grader::is_named(it.name, name)) {
        return it;
      }
    }
  }
  if (name.empty()) {
    throw std::runtime_error("name an exercise: `warpbook list` shows them");
  }
  return grader::find_exercise(name);
}

std::optional<Workspace> workspace_with(const Exercise& exercise) {
  auto workspace = Workspace::around(".");
  if (!workspace) return std::nullopt;
  for (const Exercise& it : workspace->exercises()) {
    if (it.folder == exercise.folder) return workspace;
  }
  return std::nullopt;
}

int init_subcommand(const StudentOptions& options) {
  if (options.folder.empty() ||
      (fs::exists(options.folder) && !fs::is_directory(options.folder))) {
    throw std::runtime_error(
        fmt::format("\"{}\" cannot be a workspace's folder", options.folder));
  }
  const Workspace workspace = Workspace::for_book(options.folder);
  fmt::print(
      "{} has a file for each of {} exercises; any that was there is kept.\n"
      "Go there, and start `warpbook watch`.\n",
      options.folder, workspace.exercises().size());
  return 0;
}

int list_subcommand(const StudentOptions& /*options*/) {
  const auto workspace = Workspace::around(".");
  const std::vector<Exercise> all =
      workspace ? workspace->exercises()
                : grader::load_exercises(grader::book_exercises());
  std::size_t chapters = 16;
  std::size_t names = 16;
  for (const Exercise& it : all) {
    chapters = std::max(chapters, it.chapter.size());
    names = std::max(names, it.name.size());
  }
  std::string text =
      fmt::format("{:{}} {:{}} {:18}{}{}\n", "chapter", chapters, "exercise",
                  names, "sort", "level", workspace ? "  marks" : "");
  std::size_t done = 0;
  for (const Exercise& it : all) {
    text += fmt::format("{:{}} {:{}} {:18}{}", it.chapter, chapters, it.name,
                        names, title_of(it.sort), it.level);
    text +=
        workspace ? fmt::format("      {}\n", state_of(*workspace, it)) : "\n";
    if (workspace && workspace->is_done(it)) ++done;
  }
  fmt::print("{}\n{}\n", text,
             workspace ? fmt::format("{} of {} done.", done, all.size())
                       : "`warpbook init DIR` makes a workspace for them.");
  return 0;
}

int hint_subcommand(const StudentOptions& options) {
  const Exercise exercise = choose_exercise(options.exercise);
  const auto workspace = workspace_with(exercise);
  const std::size_t seen = workspace ? workspace->progress(exercise).hints : 0;
  const std::size_t all = exercise.hints.size();
  const std::size_t shown =
      std::min(options.step != 0 ? options.step : seen + 1, all);
  for (std::size_t i = 0; i < shown; ++i) {
    fmt::print("Hint {} of {} for {}:\n{}\n", i + 1, all, exercise.name,
               grader::wrapped(exercise.hints[i]));
  }
  if (shown == all) {
    fmt::print("There are no more hints.\n");
  } else {
    fmt::print("For the next: warpbook hint {}{}\n",
               options.exercise.empty() ? exercise.name : options.exercise,
               workspace ? "" : fmt::format(" --step {}", shown + 1));
  }
  if (workspace) workspace->record_hints(exercise, std::max(seen, shown));
  return 0;
}

int solution_subcommand(const StudentOptions& options) {
  const Exercise exercise = choose_exercise(options.exercise);
  if (!fs::exists(exercise.solution())) {
    throw std::runtime_error(
        fmt::format("{} was handed out without its solution", exercise.name));
  }
  fmt::print("{}", read_text(exercise.solution()));
  return 0;
}

int reset_subcommand(const StudentOptions& options) {
  const Workspace workspace = required_workspace();
  const Exercise exercise = choose_exercise(options.exercise);
  if (!workspace_with(exercise)) {
    throw std::runtime_error(
        fmt::format("{} is not in this workspace", exercise.name));
  }
  const fs::path copy = workspace.reset(exercise);
  fmt::print("{} is the starter again.\n", exercise.file_name());
  if (!copy.empty()) {
    fmt::print("Your version is kept as {}.\n", fs::proximate(copy).string());
  }
  return 0;
}

}  // namespace warpbook::cli
