#include "cli/instructor/subcommands.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <CLI/CLI.hpp>

#include <iostream>

#include "cli/completion/completion.hpp"
#include "grader/classroom/authoring.hpp"
#include "grader/classroom/class_run.hpp"
#include "grader/classroom/download.hpp"
#include "grader/gradescope/autograder.hpp"
#include "grader/proof.hpp"
#include "toolchain/foreground.hpp"

namespace warpbook::cli {
namespace {

unsigned usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
  return static_cast<unsigned>(CPU_COUNT(&cores));
}

// What any of these subcommands may be given.
struct Request {
  std::string folder;
  std::string assignment;
  std::string submissions;
  std::string roster;
  std::string out;
  std::vector<std::string> students;
  unsigned jobs = usable_cores();
  bool no_sandbox = false;

  // As given, or else named after the assignment's file.
  fs::path out_or(const char* ending) const {
    return out.empty() ? fs::path(assignment).stem().string() + ending : out;
  }
};

bool start(const Request& request) {
  classroom::start_exercise(request.folder);
  fmt::print(
      "Wrote a small exercise into {0}. Make it your own, and then run\n"
      "  warpbook exercise prove {0}\n",
      request.folder);
  return true;
}

bool prove(const Request& request) {
  return grader::prove(grader::find_exercise(request.folder), std::cout);
}

bool check(const Request& request) {
  classroom::check_assignment(classroom::read_assignment(request.assignment));
  return true;
}

bool make_handout(const Request& request) {
  const fs::path handout = request.out_or("-handout.zip");
  classroom::write_handout(classroom::read_assignment(request.assignment),
                           handout);
  fmt::print("Wrote {}\n", handout.string());
  return true;
}

bool make_autograder(const Request& request) {
  const fs::path zip = request.out_or("-autograder.zip");
  if (!classroom::is_zip_name(zip)) {
    throw std::runtime_error("--out must name a file that ends in .zip");
  }
  const auto assignment = classroom::read_assignment(request.assignment);
  classroom::check_assignment(assignment);
  gradescope::write_autograder(assignment, zip);
  fmt::print("Wrote {}. In Gradescope, give the autograder {} points.\n",
             zip.string(), classroom::as_points(assignment.max_points()));
  return true;
}

bool autograde(const Request& request) {
  return gradescope::autograde(request.folder, request.submissions,
                               request.out);
}

bool grade(const Request& request) {
  return classroom::grade_class(
      {request.assignment, request.submissions, request.roster},
      {request.out_or("-marks"), request.jobs, request.no_sandbox});
}

bool regrade(const Request& request) {
  return classroom::regrade_class(
      request.students, {request.folder, request.jobs, request.no_sandbox});
}

int status_of(bool (*action)(const Request&), const Request& request) try {
  toolchain::catch_interruptions();
  return action(request) ? 0 : 1;
} catch (const std::exception& error) {
  if (toolchain::interruption() == 0) throw;
  fmt::print(stderr, "warpbook: {}\n", error.what());
  return 128 + toolchain::interruption();
}

// A subcommand that has subcommands, which all fill in the same request.
struct Group {
  CLI::App* add(const char* name, const char* purpose, const char* arguments,
                bool (*action)(const Request&)) const {
    const std::string example = fmt::format("Example: warpbook {} {} {}",
                                            app->get_name(), name, arguments);
    // A group shows the examples of all its subcommands.
    const std::string earlier = app->get_footer();
    app->footer(earlier.empty() ? example : earlier + "\n" + example);
    app->require_subcommand(1);
    return app->add_subcommand(name, purpose)
        ->footer(example)
        ->callback([*this, action] {
          *chosen = [given = request, action] {
            return status_of(action, *given);
          };
        });
  }

  CLI::App* with_assignment(CLI::App* command) const {
    command->add_option("assignment", request->assignment, "Its YAML file")
        ->required();
    return command;
  }

  CLI::App* with_folder(CLI::App* command, const char* purpose) const {
    command->add_option("folder", request->folder, purpose)->required();
    return command;
  }

  CLI::App* app;
  Action* chosen;
  std::shared_ptr<Request> request = std::make_shared<Request>();
};

void describe_exercise(const Group& group) {
  group.with_folder(group.add("new", "Start an exercise", "scale", start),
                    "A new folder, whose name is the exercise's");
  CLI::App* const proof = group.add(
      "prove", "Check an exercise's starter, solution and known mistakes",
      "scale", prove);
  group.with_folder(proof, "Its folder, or the name of one of the book's");
  proof->get_option("folder")->type_name(exercise_type);
}

void describe_assignment(const Group& group) {
  Request& request = *group.request;
  const auto add = [&](const char* name, const char* purpose,
                       bool (*action)(const Request&)) {
    return group.with_assignment(group.add(name, purpose, "lab.yaml", action));
  };
  add("check", "Check the file and its hidden cases", check);
  add("handout", "Make what the students get", make_handout)
      ->add_option("-o,--out", request.out,
                   "A new folder or zip; by default NAME-handout.zip");
  add("gradescope", "Make an autograder for Gradescope", make_autograder)
      ->add_option("-o,--out", request.out, "By default NAME-autograder.zip");
  CLI::App* const inside =
      group.with_folder(group.add("autograde", "What that autograder runs",
                                  "source submission results.json", autograde),
                        "The unpacked autograder");
  inside->add_option("submission", request.submissions, "One student's folder")
      ->required();
  inside->add_option("results", request.out, "The JSON file to write")
      ->required();
}

void describe_class(const Group& group) {
  Request& request = *group.request;
  CLI::App* const first = group.with_assignment(
      group.add("grade", "Grade what has not been graded yet",
                "lab.yaml submissions.zip --roster roster.csv", grade));
  first
      ->add_option("submissions", request.submissions,
                   "A folder, or a zip from Canvas or Moodle")
      ->required();
  first->add_option("--roster", request.roster, "A CSV file of the students");
  first->add_option("-o,--out", request.out,
                    "The folder of marks; by default NAME-marks");
  CLI::App* const again = group.with_folder(
      group.add("regrade", "Grade anew, and list the marks that change",
                "lab-marks 1042", regrade),
      "The folder of marks");
  again->add_option("students", request.students, "Their IDs; by default all");
  for (CLI::App* const command : {first, again}) {
    command
        ->add_option("-j,--jobs", request.jobs,
                     "Files to grade at once; by default one for each core")
        ->check(CLI::Range(1, 256));
    command->add_flag("--no-sandbox", request.no_sandbox,
                      "Run the students' code without bubblewrap");
  }
}

}  // namespace

void add_instructor_subcommands(CLI::App& app, Action& chosen) {
  const auto group = [&](const char* name, const char* purpose) {
    return Group{.app = app.add_subcommand(name, purpose), .chosen = &chosen};
  };
  describe_exercise(group("exercise", "Write an exercise of your own"));
  describe_assignment(group("assignment", "Prepare an assignment for a class"));
  describe_class(group("class", "Grade a class"));
}

}  // namespace warpbook::cli
