#include "grader/workspace.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "grader/grader.hpp"
#include "grader/wording.hpp"
#include "system/digest.hpp"
#include "toolchain/folder_lock.hpp"

namespace warpbook::grader {
namespace {

using Json = nlohmann::json;

constexpr const char* own_folder = ".warpbook";
constexpr const char* progress_file = ".warpbook/progress.json";
constexpr const char* copies_folder = ".warpbook/exercises";

Json read_progress(const fs::path& workspace) {
  const fs::path file = workspace / progress_file;
  if (!fs::exists(file)) return {{"version", 1}, {"exercises", Json::object()}};
  Json progress = Json::parse(read_text(file), nullptr, false);
  if (!progress.is_object() || !progress["version"].is_number() ||
      (progress["version"] == 1 && !progress["exercises"].is_object())) {
    throw std::runtime_error(fmt::format(
        "{} is damaged: delete it, and `warpbook watch` grades your files anew",
        file.string()));
  }
  if (progress["version"] != 1) {
    throw std::runtime_error(fmt::format(
        "{} is from a newer warpbook: update this one", file.string()));
  }
  return progress;
}

// The old file stays until the new one is whole, on the disk too.
void write_progress(const fs::path& workspace, const Json& progress) {
  const fs::path draft = workspace / own_folder / "progress.draft";
  write_text(draft, progress.dump(2) + '\n');
  const int descriptor = open(draft.c_str(), O_RDONLY | O_CLOEXEC);
  fsync(descriptor);
  close(descriptor);
  fs::rename(draft, workspace / progress_file);
}

void update(const fs::path& workspace, const std::string& name,
            const Json& changes) {
  const toolchain::FolderLock lock(workspace / own_folder);
  Json progress = read_progress(workspace);
  progress["exercises"][name].merge_patch(changes);
  write_progress(workspace, progress);
}

// The starter, below its task.
std::string first_text(const Exercise& exercise) {
  std::string text;
  for (std::string line : split(task_text(exercise), '\n')) {
    if (line.ends_with('\\')) line += '.';  // it would continue the comment
    text += fmt::format("//{}{}\n", line.empty() ? "" : " ", line);
  }
  return fmt::format("{}\n{}", text, read_text(exercise.starter()));
}

bool is_there(const fs::path& file) {
  return fs::exists(fs::symlink_status(file));
}

// By way of our own folder, where a draft meets no file of the student's.
void place_starter(const fs::path& workspace, const Exercise& exercise) {
  const fs::path draft = workspace / own_folder / "starter.draft";
  write_text(draft, first_text(exercise));
  fs::rename(draft, workspace / exercise.file_name());
}

}  // namespace

Workspace Workspace::for_book(const fs::path& folder) {
  Workspace workspace(fs::absolute(folder).lexically_normal());
  workspace.fill();
  return workspace;
}

Workspace Workspace::for_handout(const fs::path& folder,
                                 const std::vector<Exercise>& exercises) {
  const fs::path copies = fs::absolute(folder) / copies_folder;
  fs::remove_all(copies);
  // The numbers keep the given order.
  std::size_t place = 0;
  for (const Exercise& exercise : exercises) {
    const fs::path copy =
        copies / fmt::format("{:02}-assigned", ++place) / exercise.name;
    for (const fs::path& file : public_files(exercise)) {
      write_text(copy / file, read_text(exercise.folder / file));
    }
  }
  return for_book(folder);
}

std::optional<Workspace> Workspace::around(const fs::path& place) {
  for (fs::path folder = fs::weakly_canonical(fs::absolute(place));;
       folder = folder.parent_path()) {
    std::error_code may_not_look;
    if (fs::is_directory(folder / own_folder, may_not_look)) {
      return Workspace(folder);
    }
    if (folder == folder.parent_path()) return std::nullopt;
  }
}

void Workspace::fill() const {
  const std::vector<Exercise> all = exercises();
  fs::create_directories(folder_ / own_folder);
  const toolchain::FolderLock lock(folder_ / own_folder);
  write_progress(folder_, read_progress(folder_));
  for (const Exercise& exercise : all) {
    if (!is_there(file_of(exercise))) place_starter(folder_, exercise);
  }
}

std::vector<Exercise> Workspace::exercises() const {
  const fs::path copies = folder_ / copies_folder;
  std::vector<Exercise> all =
      load_exercises(fs::exists(copies) ? copies : book_exercises());
  if (all.empty()) {
    throw std::runtime_error(
        "there are no exercises: run `make install` again");
  }
  return all;
}

fs::path Workspace::file_of(const Exercise& exercise) const {
  return folder_ / exercise.file_name();
}

Workspace::Progress Workspace::progress(const Exercise& exercise) const try {
  const Json entry =
      read_progress(folder_)["exercises"].value(exercise.name, Json::object());
  return {entry.value("score", 0.0), entry.value("max_score", 0.0),
          entry.value("file_sha256", ""), entry.value("hints", std::size_t{0})};
} catch (const Json::type_error&) {
  return {};
}

bool Workspace::is_done(const Exercise& exercise) const {
  const Progress last = progress(exercise);
  return last.max_score > 0 && last.score >= last.max_score &&
         last.file_sha256 == sha256_of_file(file_of(exercise));
}

void Workspace::record(const Grade& grade) const {
  update(folder_, grade.exercise,
         {{"score", grade.score},
          {"max_score", grade.max_score},
          {"file_sha256", grade.file_sha256}});
}

void Workspace::record_hints(const Exercise& exercise,
                             std::size_t shown) const {
  update(folder_, exercise.name, {{"hints", shown}});
}

fs::path Workspace::reset(const Exercise& exercise) const {
  const fs::path file = file_of(exercise);
  update(folder_, exercise.name,
         {{"score", 0}, {"max_score", 0}, {"file_sha256", ""}, {"hints", 0}});
  const toolchain::FolderLock lock(folder_ / own_folder);
  fs::path copy;
  if (is_there(file) && sha256_of_file(file) != sha256(first_text(exercise))) {
    fs::create_directories(folder_ / "saved");
    for (int number = 1; copy.empty() || is_there(copy); ++number) {
      copy = folder_ / "saved" / fmt::format("{}-{}.cu", exercise.name, number);
    }
    fs::copy_file(file, copy);
  }
  place_starter(folder_, exercise);
  return copy;
}

}  // namespace warpbook::grader
