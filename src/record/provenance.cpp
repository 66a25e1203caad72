#include "record/provenance.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <regex>
#include <stdexcept>

#include "system/digest.hpp"

namespace warpbook {
namespace {

constexpr int format_version = 1;

// The paths at which the project might keep what `file` depends on.
std::vector<fs::path> possible_dependencies(const fs::path& file,
                                            const std::string& text) {
  static const std::regex include(R"(#include ["<]([^">]+)[">])");
  std::vector<fs::path> paths;
  for (std::sregex_iterator match(text.begin(), text.end(), include), end;
       match != end; ++match) {
    paths.push_back((file.parent_path() / match->str(1)).lexically_normal());
    paths.push_back(fs::path("include") / match->str(1));
  }
  if (file.parent_path() == "include/warpbook") {
    paths.push_back("src/support" / file.filename().replace_extension(".cpp"));
  }
  return paths;
}

}  // namespace

SourceHashes hash_sources(const fs::path& root,
                          std::vector<std::string> files) {
  SourceHashes hashes;
  while (!files.empty()) {
    const std::string file = files.back();
    files.pop_back();
    if (hashes.contains(file)) continue;
    const std::string text = read_text(root / file);
    hashes[file] = sha256(text);
    for (const fs::path& path : possible_dependencies(file, text)) {
      if (fs::is_regular_file(root / path)) files.push_back(path);
    }
  }
  return hashes;
}

std::vector<std::string> changed_sources(const fs::path& root,
                                         const Provenance& provenance) {
  std::vector<std::string> changed;
  for (const auto& [file, hash] : provenance.sources) {
    if (!fs::exists(root / file) || sha256(read_text(root / file)) != hash) {
      changed.push_back(file);
    }
  }
  return changed;
}

fs::path provenance_file(const fs::path& recorded_file) {
  return fs::path(recorded_file).replace_extension(".json");
}

Provenance read_provenance(const fs::path& recorded_file) {
  const fs::path file = provenance_file(recorded_file);
  try {
    const auto json = nlohmann::json::parse(read_text(file));
    if (json.at("version") != format_version) {
      throw std::runtime_error(file.string() +
                               " is in a newer format: update Warpbook");
    }
    return {.card = {.name = json.at("card"),
                     .driver = json.at("driver"),
                     .toolkit = json.at("toolkit")},
            .date = json.at("date"),
            .commands = json.at("commands"),
            .sources = json.at("sources")};
  } catch (const nlohmann::json::exception& error) {
    throw std::runtime_error(fmt::format("{} is damaged ({}): record it again",
                                         file.string(), error.what()));
  }
}

void write_provenance(const fs::path& recorded_file,
                      const Provenance& provenance) {
  const nlohmann::ordered_json json = {
      {"version", format_version},        {"card", provenance.card.name},
      {"driver", provenance.card.driver}, {"toolkit", provenance.card.toolkit},
      {"date", provenance.date},          {"commands", provenance.commands},
      {"sources", provenance.sources}};
  write_text(provenance_file(recorded_file), json.dump(2) + "\n");
}

}  // namespace warpbook
