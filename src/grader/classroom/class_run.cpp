#include "grader/classroom/class_run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "grader/classroom/gradebook.hpp"
#include "grader/classroom/jobs.hpp"
#include "grader/classroom/names.hpp"
#include "grader/classroom/sandbox.hpp"
#include "system/digest.hpp"
#include "toolchain/folder_lock.hpp"

namespace warpbook::classroom {
namespace {

using Places = std::set<std::size_t>;

// A file that the instructor put in a student's place wins.
void apply_corrections(const fs::path& folder, Marks& marks) {
  if (!fs::exists(folder)) return;
  const Attribution corrections =
      attribute(read_download(folder), marks.roster);
  for (const std::string& stray : corrections.strays) {
    marks.strays.push_back(fmt::format("corrections/{}", stray));
  }
  for (std::size_t place = 0; place < marks.sheets.size(); ++place) {
    const std::vector<OwnFile>& files = corrections.submissions[place].files;
    std::vector<Choice> choices = choose_files(files, marks.assignment);
    Sheet& sheet = marks.sheets[place];
    bool is_used = files.empty();
    for (std::size_t part = 0; part < choices.size(); ++part) {
      Choice& choice = choices[part];
      if (!choice.file) continue;
      is_used = true;
      choice.file->is_late = sheet.is_late();
      choice.notes.push_back(
          {"corrected", fmt::format("corrections/{} was graded",
                                    choice.file->upload.shown())});
      sheet.works[part].choice = choice;
    }
    if (is_used) continue;
    marks.strays.push_back(fmt::format("corrections/{}: it fits no exercise",
                                       files[0].upload.shown()));
  }
}

// A spreadsheet offers to save adjustments.csv as adjustments.xlsx.
void note_look_alikes(const fs::path& folder, const std::string& proper,
                      Marks& marks) {
  const auto stem_of = [](const std::string& name) {
    return folded(name.substr(0, name.find('.')));
  };
  std::error_code is_missing;
  for (const auto& entry : fs::directory_iterator(folder, is_missing)) {
    const std::string name = entry.path().filename();
    if (!stem_of(name).starts_with(stem_of(proper)) || name.ends_with('~') ||
        fs::equivalent(entry, folder / proper, is_missing)) {
      continue;
    }
    marks.strays.push_back(
        fmt::format("{}: it is not read, only {} is", printable(name), proper));
  }
}

// Everything but the grades.
Marks collect(const ClassState& state, const fs::path& folder) {
  Marks marks{
      .assignment = read_assignment(state.assignment),
      .roster = state.roster.empty() ? Roster() : read_roster(state.roster)};
  std::vector<fs::path> ignored = {folder, state.assignment, state.roster};
  for (const Part& part : marks.assignment.parts) {
    ignored.push_back(part.exercise.folder);
  }
  const Attribution attribution =
      attribute(read_download(state.submissions, ignored), marks.roster);
  marks.strays = attribution.strays;
  bool has_files = false;
  for (const Attribution::Submission& submission : attribution.submissions) {
    Sheet sheet{.student = marks.roster.students[marks.sheets.size()],
                .canvas_id = submission.canvas_id};
    for (const Choice& choice :
         choose_files(submission.files, marks.assignment)) {
      sheet.works.push_back({choice});
    }
    if (!submission.doubt.empty()) {
      sheet.notes.push_back({"doubtful", submission.doubt});
    }
    has_files = has_files || !submission.files.empty();
    marks.sheets.push_back(std::move(sheet));
  }
  if (!has_files) {
    throw std::runtime_error(
        fmt::format("{} holds no student's files{}{}", state.submissions,
                    marks.strays.empty() ? "" : ". It starts with ",
                    marks.strays.empty() ? "" : marks.strays[0]));
  }
  apply_corrections(folder / "corrections", marks);
  if (fs::exists(folder / "adjustments.csv")) {
    read_adjustments(folder / "adjustments.csv", marks);
  }
  note_look_alikes(folder, "adjustments.csv", marks);
  note_look_alikes(folder, "corrections", marks);
  if (marks.roster.kind == Roster::Kind::canvas && !canvas_column(marks)) {
    marks.strays.push_back(fmt::format(
        "the title \"{}\": the roster has no such assignment, so Canvas will "
        "take canvas.csv for a new one",
        marks.assignment.title));
  }
  return marks;
}

// Of all that decides a grade but the student's file. Weights do not.
std::string fingerprint_of(const Part& part, std::uint64_t seed) {
  std::string text = fmt::format("{} {}\n", WARPBOOK_VERSION, seed);
  for (const fs::path& file : grader::public_files(part.exercise)) {
    text += sha256(read_text(part.exercise.folder / file));
  }
  for (const grader::TestCase& hidden : part.hidden_cases) {
    text += fmt::format("\n{} {}", hidden.name, hidden.calls);
    for (const auto& [key, value] : hidden.parameters) {
      text += fmt::format(" {}={}", key, value);
    }
  }
  return sha256(text);
}

// Fills in the stored grades, and returns what is left to do. A student who is
// not `chosen` keeps a grade even if it is out of date.
std::vector<Job> plan(const Store& store, const Places& chosen, Marks& marks) {
  Cells fingerprints;
  for (const Part& part : marks.assignment.parts) {
    fingerprints.push_back(fingerprint_of(part, marks.assignment.seed));
  }
  std::vector<Job> jobs;
  for (std::size_t place = 0; place < marks.sheets.size(); ++place) {
    Sheet& sheet = marks.sheets[place];
    for (std::size_t part = 0; part < sheet.works.size(); ++part) {
      Work& work = sheet.works[part];
      if (!work.choice.file) continue;
      const std::string fingerprint =
          fingerprints[part] + sha256(work.choice.file->upload.content);
      const auto stored = store.grade(
          sheet.student.id, marks.assignment.parts[part].exercise.name);
      const bool is_current = stored && stored->fingerprint == fingerprint;
      if (!stored || (!is_current && chosen.contains(place))) {
        jobs.push_back({place, part, fingerprint});
        continue;
      }
      work.grade = stored->grade;
      if (is_current) continue;
      work.choice.notes.push_back(
          {"outdated",
           "the file or the assignment has changed since this mark"});
    }
  }
  return jobs;
}

Places find_students(const Cells& labels, const Roster& roster) {
  const Directory directory(roster);
  Places places;
  for (const std::string& label : labels) {
    const Matches matches = directory.with_label(label);
    if (matches.size() != 1) {
      throw std::runtime_error(fmt::format(
          "\"{}\" is {} in this class: give an ID from the gradebook", label,
          matches.empty() ? "nobody" : "more than one student"));
    }
    places.insert(matches[0]);
  }
  for (std::size_t i = 0; labels.empty() && i < roster.students.size(); ++i) {
    places.insert(i);
  }
  return places;
}

grader::Confinement confinement_for(const ClassState& state,
                                    const Assignment& assignment,
                                    const ClassOptions& options) {
  Sandbox sandbox{.uses_bubblewrap = !options.no_sandbox,
                  .secrets = {state.assignment, state.submissions, state.roster,
                              options.marks, grader::book_exercises()}};
  for (const Part& part : assignment.parts) {
    sandbox.secrets.push_back(part.exercise.folder);
  }
  if (options.no_sandbox) {
    fmt::print(stderr,
               "warpbook: grading without a sandbox, so the students' code can "
               "reach whatever files its user may\n");
  }
  return confinement_in(sandbox);
}

void keep_if_edited(const fs::path& file, const Cells& our_digests) {
  if (!fs::exists(file) ||
      std::ranges::count(our_digests, sha256_of_file(file)) > 0) {
    return;
  }
  fs::path copy = file;
  for (int number = 1; fs::exists(copy); ++number) {
    copy = fs::path(file).replace_extension(
        fmt::format("edited-{}{}", number, file.extension().string()));
  }
  fs::rename(file, copy);
  fmt::print(stderr,
             "warpbook: {} was edited, and is kept as {}. Changes to marks "
             "belong in adjustments.csv.\n",
             file.string(), copy.filename().string());
}

void publish(const Marks& marks, const fs::path& folder, ClassState state) {
  const Store store(folder);
  std::map<std::string, std::string> files = gradebooks_of(marks);
  for (const Sheet& sheet : marks.sheets) {
    files[fmt::format("feedback/{}.txt", as_file_name(sheet.student.id))] =
        feedback_for(sheet, marks);
  }
  // Noted first, so that after a kill neither version looks like an edit.
  for (const auto& [name, text] : files) {
    state.digests[name].push_back(sha256(text));
  }
  store.save(state);
  for (const auto& [name, text] : files) {
    Cells& digests = state.digests[name];
    keep_if_edited(folder / name, digests);
    write_text(folder / name, text);
    digests.erase(digests.begin(), digests.end() - 1);
  }
  if (!fs::exists(folder / "adjustments.csv")) {
    write_text(folder / "adjustments.csv",
               as_csv({{"ID", "Points", "Reason"}}));
  }
  std::string summary = summary_of(marks);
  if (!state.points.empty()) summary += changes_since(state.points, marks);
  write_text(folder / "summary.txt", summary);
  fmt::print("{}\nThe gradebook is {}\n", summary,
             (folder / "gradebook.csv").string());
  std::fflush(stdout);
  state.points = points_of(marks);
  state.unfinished_regrade.clear();
  store.save(state);
}

bool finish(const ClassState& state, const Places& chosen,
            const grader::Confinement& confine, const ClassOptions& options,
            Marks& marks) {
  const Store store(options.marks);
  store.save(state);
  const std::vector<Job> jobs = plan(store, chosen, marks);
  std::ptrdiff_t stored = 0;
  for (const Sheet& sheet : marks.sheets) {
    stored += std::ranges::count_if(
        sheet.works, [](const Work& work) { return work.grade.has_value(); });
  }
  fmt::print(stderr, "warpbook: {} to grade, {} graded before\n", jobs.size(),
             stored);
  const bool all_are_graded =
      run_jobs(jobs, options.jobs, confine, store, marks);
  publish(marks, options.marks, state);
  return all_are_graded;
}

std::string whole_path(const fs::path& path) {
  return fs::absolute(path).lexically_normal();
}

}  // namespace

bool grade_class(const ClassInputs& inputs, const ClassOptions& options) {
  const fs::path& folder = options.marks;
  if (fs::exists(folder) && !fs::exists(folder / "state") &&
      !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw std::runtime_error(fmt::format(
        "{} holds something other than marks: name a new folder with --out",
        folder.string()));
  }
  const Store store(folder);
  const ClassState last = store.state().value_or(ClassState());
  ClassState state = last;
  state.assignment = whole_path(inputs.assignment);
  state.submissions = whole_path(inputs.submissions);
  if (!inputs.roster.empty()) state.roster = whole_path(inputs.roster);
  Marks marks = collect(state, folder);
  state.title = marks.assignment.title;
  if (!last.title.empty() && last.title != state.title &&
      last.assignment != state.assignment) {
    throw std::runtime_error(fmt::format(
        "{} holds the marks of \"{}\": name a new folder with --out",
        folder.string(), last.title));
  }
  const auto confine = confinement_for(state, marks.assignment, options);
  if (fs::create_directories(folder / "state")) {
    fs::permissions(folder, fs::perms::owner_all);
  }
  const toolchain::FolderLock lock(folder);
  // Another run may have ended while we waited.
  if (const auto latest = store.state()) {
    state.points = latest->points;
    state.digests = latest->digests;
  }
  return finish(state, find_students({}, marks.roster), confine, options,
                marks);
}

bool regrade_class(const std::vector<std::string>& students,
                   const ClassOptions& options) {
  const toolchain::FolderLock lock(options.marks);
  const Store store(options.marks);
  std::optional<ClassState> state = store.state();
  if (!state) {
    throw std::runtime_error(
        fmt::format("{} is not a folder that `warpbook class grade` wrote",
                    options.marks.string()));
  }
  Marks marks = collect(*state, options.marks);
  const Places chosen = find_students(students, marks.roster);
  const auto confine = confinement_for(*state, marks.assignment, options);
  // The same request after a kill goes on where it was.
  const std::string request = fmt::format("{}", fmt::join(chosen, " "));
  if (state->unfinished_regrade != request) {
    for (const std::size_t place : chosen) {
      for (const Part& part : marks.assignment.parts) {
        store.forget(marks.roster.students[place].id, part.exercise.name);
      }
    }
    state->unfinished_regrade = request;
  }
  return finish(*state, chosen, confine, options, marks);
}

}  // namespace warpbook::classroom
