#include "grader/gradescope/autograder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/classroom/authoring.hpp"
#include "grader/classroom/jobs.hpp"
#include "grader/classroom/sandbox.hpp"
#include "grader/classroom/zip_file.hpp"
#include "grader/gradescope/results.hpp"
#include "toolchain/temporary_folder.hpp"

namespace warpbook::gradescope {
namespace {

using classroom::Assignment;
using classroom::Part;
using classroom::Work;
using Clock = std::chrono::steady_clock;
using std::chrono::seconds;

// Within Gradescope's 768 MB and 10 minutes, with room for the grader itself.
constexpr std::uint64_t memory_limit = 640U << 20;
constexpr seconds time_limit{540};

void copy_to(const fs::path& file, const fs::path& copy) {
  fs::create_directories(copy.parent_path());
  fs::copy_file(file, copy);
}

// Any other zip may be the only copy of a class's work.
bool is_autograder(const fs::path& file) try {
  const auto zip = classroom::ZipReader::from_file(file);
  for (std::size_t index = 0; index < zip.size(); ++index) {
    if (zip.entry(index).name == "run_autograder") return true;
  }
  return false;
} catch (const std::runtime_error&) {
  return false;
}

std::vector<Work> works_in(const fs::path& submission,
                           const Assignment& assignment) {
  std::vector<classroom::OwnFile> files;
  for (const classroom::Upload& upload : classroom::read_download(submission)) {
    files.push_back({upload, upload.path.back()});
  }
  std::vector<Work> works;
  for (const auto& choice : classroom::choose_files(files, assignment)) {
    works.push_back({choice});
  }
  return works;
}

// One slow file must leave time for the others.
grader::GradeOptions within(seconds left, grader::GradeOptions options) {
  options.compile_limit =
      std::clamp(left / 2, seconds(1), options.compile_limit);
  options.case_limit = std::clamp(left / 6, seconds(1), options.case_limit);
  return options;
}

}  // namespace

void write_autograder(const Assignment& assignment, const fs::path& zip) {
  if (fs::exists(zip) && !is_autograder(zip)) {
    throw std::runtime_error(fmt::format(
        "{} is there already, and is no autograder: choose another name",
        zip.string()));
  }
  const toolchain::TemporaryFolder draft;
  const fs::path& top = draft.path();
  const fs::path sources = classroom::own_sources();
  for (const char* script : {"setup.sh", "run_autograder"}) {
    copy_to(sources / "src/grader/gradescope" / script, top / script);
  }
  classroom::copy_tree(sources, top / "warpbook");
  // The build enters these, and needs nothing of them.
  for (const char* part : {"book", "exercises", "tests"}) {
    write_text(top / "warpbook" / part / "CMakeLists.txt", "");
  }
  copy_to(assignment.file, top / "assignment.yaml");
  int number = 0;
  for (const Part& part : assignment.parts) {
    const grader::Exercise& exercise = part.exercise;
    const fs::path copy =
        top / "exercises" / std::to_string(++number) / exercise.name;
    for (const fs::path& file : grader::public_files(exercise)) {
      copy_to(exercise.folder / file, copy / file);
    }
    copy_to(exercise.solution(), top / "solutions" / exercise.file_name());
  }
  classroom::write_zip(zip, top);
}

bool autograde(const fs::path& source, const fs::path& submission,
               const fs::path& results) {
  const Clock::time_point end = Clock::now() + time_limit;
  const Assignment assignment = classroom::read_assignment(
      source / "assignment.yaml", source / "exercises");
  const grader::Confinement confine = classroom::confinement_in(
      {.uses_bubblewrap = false, .program_memory = memory_limit});
  std::vector<Work> works = works_in(submission, assignment);
  const auto write_results = [&] {
    write_text(fs::absolute(results), as_results(assignment, works));
  };
  for (std::size_t place = 0; place < works.size(); ++place) {
    const Part& part = assignment.parts[place];
    Work& work = works[place];
    // Gradescope shows standard output to the instructor only.
    for (const auto& [kind, text] : work.choice.notes) {
      fmt::print("{}: {}: {}\n", part.exercise.name, kind, text);
    }
    if (!work.choice.file) continue;
    write_results();
    const auto left = std::chrono::duration_cast<seconds>(end - Clock::now());
    try {
      work.grade = classroom::grade_upload(
          work.choice.file->upload, grader::Grader(part.exercise),
          within(left, assignment.options_for(part, confine)));
      fmt::print("{}", grader::as_text(*work.grade));
    } catch (const std::exception& error) {
      fmt::print("{} was not graded: {}\n", part.exercise.name, error.what());
    }
  }
  write_results();
  return std::ranges::all_of(works, [](const Work& work) {
    return work.grade && work.grade->is_full();
  });
}

}  // namespace warpbook::gradescope
