// run-examples: what `make run` and each example's test call.
#include <warpbook/gpu.hpp>
#include <warpbook/options.hpp>

#include <cuda_runtime_api.h>

#include <exception>
#include <iostream>

#include "catalog/runner.hpp"

namespace {

constexpr const char* command = WARPBOOK_BUILD "/bin/warpbook";

struct Request {
  std::string wanted = "1";
  bool simulate = false;
  bool compare = false;
  bool sanitize = false;
  bool only_explain = false;
  bool only_ask = false;
  bool only_list = false;
};

Request read_request(int argc, char** argv) {
  Request request;
  warpbook::Options options(
      "Runs examples, on the simulator if there is no GPU. The exit status is "
      "77 if all of them were skipped.");
  options.text("which", request.wanted,
               "A chapter's number, an example's name or all");
  options.flag("--simulate", request.simulate,
               "Use the simulator even if there is a GPU");
  options.flag("--compare", request.compare,
               "Demand of the simulator the output that the book shows, and "
               "beside a GPU give it the runs that are not for a GPU");
  options.flag(
      "--sanitize", request.sanitize,
      "Run under compute-sanitizer, leaving out mistakes made on purpose");
  options.flag("--explain", request.only_explain,
               "Only say why no GPU is used, if none is");
  options.flag("--has-gpu", request.only_ask,
               "Only exit with status 0 if there is a usable GPU, or else 1");
  options.flag("--list", request.only_list,
               "Only name the examples that can be built");
  options.parse(argc, argv);
  return request;
}

warpbook::Tally skip_all(const std::vector<warpbook::Example>& examples,
                         const std::string& reason) {
  for (const auto& example : examples) {
    std::cout << "Skipped " << example.name << '\n';
  }
  std::cout << reason << '\n';
  return {.skipped = static_cast<int>(examples.size())};
}

std::string where_examples_run(const std::string& problem) {
  if (!std::filesystem::exists(command)) {
    return "Examples are skipped, since `make warpbook` has not built the "
           "simulator. " +
           problem;
  }
  int driver_version = 0;
  cudaDriverGetVersion(&driver_version);
  // Someone who has a driver expects to use a card.
  return "Examples run on the simulator, so times are not a GPU's. " +
         (driver_version == 0 ? "No NVIDIA GPU was found." : problem);
}

warpbook::Tally run(std::vector<warpbook::Example> examples,
                    const Request& request, const std::string& problem) {
  warpbook::Trial trial;
  if (request.sanitize) {
    if (!problem.empty()) return skip_all(examples, problem);
    for (warpbook::Example& example : examples) {
      std::erase_if(example.runs, [](const warpbook::Run& it) {
        return !it.finds.empty() || it.expected_status() != 0;
      });
    }
    std::erase_if(examples, [](auto& it) { return it.runs.empty(); });
    // Some runs never reach CUDA. NCCL makes calls that fail as it probes the
    // card, and the simulator's tests find those of the examples themselves.
    trial.wrapper = {"compute-sanitizer", "--error-exitcode=9",
                     "--leak-check=full", "--require-cuda-init=no",
                     "--report-api-errors=no"};
  } else if (request.simulate || !problem.empty()) {
    const std::string notice = where_examples_run(problem);
    if (!std::filesystem::exists(command)) return skip_all(examples, notice);
    std::cout << notice << '\n';
    trial = {.on_simulator = true,
             .root = request.compare ? WARPBOOK_ROOT : ""};
  } else if (request.compare && std::filesystem::exists(command)) {
    trial = {.root = WARPBOOK_ROOT, .simulates_the_rest = true};
  }
  return run_examples(WARPBOOK_BUILD, examples, trial, std::cout);
}

}  // namespace

int main(int argc, char** argv) try {
  const Request request = read_request(argc, argv);
  const auto examples =
      warpbook::select(warpbook::read_catalog(WARPBOOK_BUILD), request.wanted);
  if (request.only_list) {
    for (const auto& example : examples) {
      if (example.unavailable.empty()) std::cout << example.name << '\n';
    }
    return 0;
  }

  const std::string problem = warpbook::gpu_problem();
  if (request.only_ask) return problem.empty() ? 0 : 1;
  if (request.only_explain) {
    if (!problem.empty()) std::cout << where_examples_run(problem) << '\n';
    return 0;
  }
  // Holding on to the GPU would lock the examples out in exclusive mode.
  if (problem.empty()) cudaDeviceReset();

  const warpbook::Tally tally = run(examples, request, problem);
  std::cout << '\n'
            << tally.passed << " passed, " << tally.failed << " failed, "
            << tally.skipped << " skipped\n";
  if (tally.runs_left_out > 0) {
    std::cout << "Runs left out, which only the simulator makes: "
              << tally.runs_left_out << ". `make test` makes them too.\n";
  }
  for (const std::string& name : tally.names_of_failed) {
    std::cout << "Failed: " << name << '\n';
  }
  if (tally.failed > 0) return 1;
  return tally.passed > 0 ? 0 : warpbook::skipped_status;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 2;
}
