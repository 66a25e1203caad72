// `warpbook grade` and `warpbook watch`.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "cli/report_files.hpp"
#include "cli/student/choice.hpp"
#include "cli/student/commands.hpp"
#include "grader/grader.hpp"
#include "grader/wording.hpp"
#include "system/digest.hpp"
#include "toolchain/compile.hpp"
#include "toolchain/foreground.hpp"

namespace warpbook::cli {
namespace {

using grader::Exercise;
using grader::Grade;
using grader::Grader;
using grader::Workspace;
using toolchain::interruption;

void show(const std::string& text) {
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

void show_time(const Grader& grader, const fs::path& file, const Grade& grade,
               const StudentOptions& options) {
  const bool is_right = std::ranges::all_of(
      grade.marks.begin(),
      grade.marks.begin() + std::ssize(grader.exercise().cases),
      &grader::Mark::passed);
  if (is_right && !options.no_timing) show(grader.time_on_gpu(file));
}

void write_report(const std::string& file, const Grade& grade) {
  if (file.empty()) return;
  std::ofstream stream(file);
  if (!(stream << as_results_json(grade)).flush()) {
    throw std::runtime_error(fmt::format("cannot write the report to {}: {}",
                                         file, std::strerror(errno)));
  }
}

// Its report is a zero that says why, until there is a better one.
Grade grade_and_report(const Exercise& exercise, const fs::path& file,
                       const StudentOptions& options) {
  grader::GradeOptions settings;
  settings.seed = options.seed;
  settings.case_limit = std::chrono::seconds(options.time_limit);
  if (!fs::is_other(options.report)) {
    write_report(options.report,
                 ungraded(exercise, file, settings, "Grading did not finish."));
  }
  try {
    if (!fs::is_regular_file(file)) {
      throw std::runtime_error(fmt::format(
          "there is no file {}: name yours with --file", file.string()));
    }
    const Grader grader(exercise);
    Grade grade = grader.grade(file, settings);
    write_report(options.report, grade);
    show(as_text(grade));
    show_time(grader, file, grade, options);
    return grade;
  } catch (const std::exception& error) {
    write_report(options.report,
                 ungraded(exercise, file, settings, error.what()));
    throw;
  }
}

class Watcher {
 public:
  Watcher(Workspace workspace, StudentOptions options)
      : workspace_(std::move(workspace)),
        options_(std::move(options)),
        all_(workspace_.exercises()) {
    for (const Exercise& it : all_) seen_[it.name] = hash_of(it);
  }

  int watch() {
    const Exercise* current = all_.data();
    if (!options_.exercise.empty()) {
      current = named(choose_exercise(options_.exercise).name);
    } else {
      current = next_from(current);
    }
    while (current != nullptr && interruption() == 0) {
      if (grade(*current)) {
        current = next_from(current);
        continue;
      }
      show(
          fmt::format("Waiting for you to save {}. Ctrl-C ends this, and\n"
                      "`warpbook hint {}` helps.\n",
                      current->file_name(), current->name));
      current = await_save();
    }
    if (interruption() != 0) return 128 + interruption();
    show(fmt::format("All {} exercises are done.\n", all_.size()));
    return 0;
  }

 private:
  std::string hash_of(const Exercise& exercise) const {
    return sha256_of_file(workspace_.file_of(exercise));
  }

  const Exercise* named(const std::string& name) const {
    const auto found = std::ranges::find(all_, name, &Exercise::name);
    if (found == all_.end()) {
      throw std::runtime_error(
          fmt::format("{} is not in this workspace", name));
    }
    return &*found;
  }

  // The first that is not done, from there on and then from the beginning.
  const Exercise* next_from(const Exercise* start) const {
    const auto first = static_cast<std::size_t>(start - all_.data());
    for (std::size_t step = 0; step < all_.size(); ++step) {
      const Exercise& it = all_[(first + step) % all_.size()];
      if (!workspace_.is_done(it)) return &it;
    }
    return nullptr;
  }

  bool grade(const Exercise& exercise) {
    show(fmt::format("\n{:-<76}\n", ""));
    if (introduced_ != &exercise) show(task_text(exercise) + '\n');
    introduced_ = &exercise;
    show(fmt::format("Grading {} ...\n", exercise.file_name()));
    const fs::path file = workspace_.file_of(exercise);
    const Grader grader(exercise);
    const Grade grade = grader.grade(file);
    seen_[exercise.name] = grade.file_sha256;
    workspace_.record(grade);
    show(as_text(grade));
    show_time(grader, file, grade, options_);
    return grade.is_full();
  }

  // Contents are compared, since shared folders and WSL's send no events. An
  // editor may remove or empty a file as it saves, so it must also hold still.
  const Exercise* await_save() const {
    std::map<std::string, std::string> before = seen_;
    while (interruption() == 0) {
      usleep(150'000);
      for (const Exercise& it : all_) {
        const std::string now = hash_of(it);
        if (!now.empty() && now == before[it.name] &&
            now != seen_.at(it.name)) {
          return &it;
        }
        before[it.name] = now;
      }
    }
    return nullptr;
  }

  Workspace workspace_;
  StudentOptions options_;
  std::vector<Exercise> all_;
  std::map<std::string, std::string> seen_;  // each file's hash
  const Exercise* introduced_ = nullptr;
};

// Ctrl-C must reach the programs, and leave no folder of theirs behind.
int interruptibly(const std::function<int()>& work) try {
  toolchain::catch_interruptions();
  return work();
} catch (const std::exception&) {
  if (interruption() == 0) throw;
  return 128 + interruption();
}

}  // namespace

int grade_subcommand(const StudentOptions& options) {
  const Exercise exercise = choose_exercise(options.exercise);
  const auto workspace = workspace_with(exercise);
  const fs::path own =
      workspace ? workspace->file_of(exercise) : fs::path(exercise.file_name());
  // `grade vector_add.cu` names the exercise, and a file if there is one.
  const bool names_a_file = toolchain::is_source(options.exercise) &&
                            fs::is_regular_file(options.exercise);
  fs::path file = options.file;
  if (file.empty()) file = names_a_file ? fs::path(options.exercise) : own;
  refuse_sources("--report", options.report, {file});
  std::error_code one_is_missing;
  return interruptibly([&] {
    const Grade grade = grade_and_report(exercise, file, options);
    if (workspace && fs::equivalent(file, own, one_is_missing)) {
      workspace->record(grade);
    }
    return grade.is_full() ? 0 : 1;
  });
}

int watch_subcommand(const StudentOptions& options) {
  return interruptibly(
      [&] { return Watcher(required_workspace(), options).watch(); });
}

}  // namespace warpbook::cli
