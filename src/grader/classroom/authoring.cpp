#include "grader/classroom/authoring.hpp"

#include <fmt/format.h>

#include "grader/classroom/download.hpp"
#include "grader/classroom/zip_file.hpp"
#include "grader/description/schema.hpp"
#include "grader/workspace.hpp"
#include "toolchain/installation.hpp"
#include "toolchain/temporary_folder.hpp"

namespace warpbook::classroom {
namespace {

void require_new(const fs::path& path) {
  if (fs::exists(path) && !(fs::is_directory(path) && fs::is_empty(path))) {
    throw std::runtime_error(
        fmt::format("{} is there already: choose another name, or move it away",
                    path.string()));
  }
}

std::string read_me(const Assignment& assignment) {
  std::string text = fmt::format(
      "# {}\n\n"
      "With Warpbook installed, run `warpbook watch` in this folder. It grades "
      "a file\neach time that you save it, and `warpbook hint` helps. Your "
      "mark "
      "comes from other\ndata, and may come from further cases.\n\n"
      "Hand in the files below, under these names.\n",
      assignment.title);
  for (const Part& part : assignment.parts) {
    const grader::Exercise& exercise = part.exercise;
    text += fmt::format("\n## {}: {} ({} points)\n\n    {};\n\n{}\n",
                        exercise.file_name(), exercise.title,
                        as_points(part.weight), exercise.signature.text,
                        trim(exercise.task));
  }
  return text;
}

void fill_handout(const Assignment& assignment, const fs::path& folder) {
  std::vector<grader::Exercise> exercises;
  exercises.reserve(assignment.parts.size());
  for (const Part& part : assignment.parts) exercises.push_back(part.exercise);
  grader::Workspace::for_handout(folder, exercises);
  write_text(folder / "README.md", read_me(assignment));
}

}  // namespace

fs::path own_sources() {
  const fs::path folder = toolchain::prefix() / "share/warpbook/source";
  if (fs::exists(folder)) return folder;
  throw std::runtime_error(
      fmt::format("{} is missing: run `make install` again", folder.string()));
}

void copy_tree(const fs::path& from, const fs::path& to) {
  constexpr auto follow = fs::directory_options::follow_directory_symlink;
  for (fs::recursive_directory_iterator entry(from, follow);
       entry != fs::end(entry); ++entry) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.') || name == "build") {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      const fs::path copy = to / entry->path().lexically_relative(from);
      fs::create_directories(copy.parent_path());
      fs::copy_file(entry->path(), copy);
      fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
    }
  }
}

void start_exercise(const fs::path& folder) {
  const std::string name = (folder / "").parent_path().filename();
  if (!grader::is_name(name)) {
    throw std::runtime_error(
        fmt::format("\"{}\" cannot name an exercise: use lower-case letters, "
                    "digits, - and _",
                    name));
  }
  require_new(folder);
  copy_tree(own_sources() / "src/grader/classroom/template", folder);
}

void check_assignment(const Assignment& assignment) {
  fmt::print("{}\n", assignment.title);
  for (const Part& part : assignment.parts) {
    check_solution(assignment, part, grader_for(part), {});
    fmt::print("{}: {} points, {} hidden; the solution gets full marks\n",
               part.exercise.name, as_points(part.weight),
               part.hidden_cases.size());
    std::fflush(stdout);
  }
}

void write_handout(const Assignment& assignment, const fs::path& destination) {
  require_new(destination);
  if (!is_zip_name(destination)) return fill_handout(assignment, destination);
  const toolchain::TemporaryFolder draft;
  fill_handout(assignment, draft.path() / destination.stem());
  write_zip(destination, draft.path());
}

}  // namespace warpbook::classroom
