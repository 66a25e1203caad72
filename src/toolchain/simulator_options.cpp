#include "toolchain/simulator_options.hpp"

#include <fmt/format.h>

#include "toolchain/compiler.hpp"

namespace warpbook::toolchain {

std::vector<std::string> environment_for(const SimulatorOptions& options,
                                         const fs::path& journal) {
  // The toolkit is for ptxas, which knows how many registers a kernel takes.
  const fs::path nvcc =
      fs::exists(installed_nvcc()) ? installed_nvcc() : WARPBOOK_NVCC;
  std::vector<std::string> settings = {
      fmt::format("WARPBOOK_JOURNAL={}", journal.string()),
      fmt::format("WARPBOOK_TOOLKIT={}", nvcc.parent_path().string())};
  const auto set = [&](const char* name, auto value) {
    if (value != decltype(value){}) {
      settings.push_back(fmt::format("WARPBOOK_{}={:d}", name, value));
    }
  };
  set("DEVICES", options.devices);
  set("MEMORY", options.memory);
  set("NO_CHECKS", options.no_checks);
  set("PROFILE", options.profile);
  set("BUDGET", options.budget);
  set("TOTAL_BUDGET", options.total_budget);
  set("PROGRESS", options.shows_progress);
  return settings;
}

}  // namespace warpbook::toolchain
