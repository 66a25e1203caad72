#include "toolchain/cache.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "system/bytes.hpp"
#include "toolchain/folder_lock.hpp"
#include "toolchain/installation.hpp"

namespace warpbook::toolchain {
namespace {

using Clock = fs::file_time_type::clock;

constexpr auto kept_unused_for = std::chrono::days(30);

std::string digest(const std::string& bytes) {
  return std::to_string(std::hash<std::string>()(bytes));
}

// "" if the file cannot be read.
std::string digest_of_file(const fs::path& file) {
  const std::optional<std::string> bytes = read_bytes(file);
  return bytes ? digest(*bytes) : "";
}

// A manifest lists each input and then the program, with their digests.
bool is_current(const fs::path& manifest, const fs::path& program) {
  std::ifstream in(manifest);
  fs::path file;
  for (std::string recorded; in >> recorded >> file;) {
    if (digest_of_file(file) != recorded) return false;
    if (file == program) return true;
  }
  return false;
}

// "" if an input is gone, or was saved after the compiler may have read it.
std::string list_inputs(const std::vector<fs::path>& inputs,
                        fs::file_time_type start) {
  std::ostringstream manifest;
  for (const fs::path& input : inputs) {
    manifest << digest_of_file(input) << ' ' << input << '\n';
    std::error_code error;
    const auto saved = fs::last_write_time(input, error);
    if (error || (start <= saved && saved <= Clock::now())) return "";
  }
  return manifest.str();
}

void forget_unused(const fs::path& cache) {
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(cache, error)) {
    const auto used = entry.last_write_time(error);
    if (!error && used < Clock::now() - kept_unused_for) {
      fs::remove_all(entry, error);
    }
  }
}

}  // namespace

fs::path cache_folder() {
  const fs::path chosen = environment_variable("XDG_CACHE_HOME");
  const fs::path home = environment_variable("HOME");
  const fs::path folder = (chosen.is_absolute() ? chosen : home / ".cache") /
                          "warpbook" / "programs";
  if (!folder.is_absolute()) return {};
  std::error_code shown_by_access;
  fs::create_directories(folder, shown_by_access);
  return access(folder.c_str(), W_OK) == 0 ? folder : fs::path();
}

fs::path cached_program(const std::string& name,
                        const std::vector<std::string>& recipe,
                        const fs::path& scratch, const Builder& build) {
  const fs::path cache = cache_folder();
  std::string key;
  for (const std::string& word : recipe) key += word + '\0';
  const fs::path entry = (cache.empty() ? scratch : cache) / digest(key);
  fs::path program = entry / "bin" / name;
  const fs::path manifest = entry / "manifest";
  fs::create_directories(program.parent_path());
  const FolderLock lock(entry);
  fs::last_write_time(entry, Clock::now());
  if (is_current(manifest, program)) return program;

  const auto start = Clock::now();
  const std::string inputs = list_inputs(build(scratch / "program"), start);
  // Renaming leaves alone a run of the older program that is still going on.
  const fs::path draft = entry / scratch.filename();
  fs::copy_file(scratch / "program", draft);
  std::ofstream listing(manifest);
  if (!inputs.empty()) {
    listing << inputs << digest_of_file(draft) << ' ' << program << '\n';
  }
  fs::rename(draft, program);
  if (!cache.empty()) forget_unused(cache);
  return program;
}

}  // namespace warpbook::toolchain
