#include "grader/classroom/store.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cctype>

#include "system/digest.hpp"

namespace warpbook::grader {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mark, name, score, max_score, passed, text,
                                   is_hidden)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Grade, exercise, score, max_score, marks,
                                   verdict, mistakes, troubles,
                                   timed_out_by_clock, seed, file_sha256,
                                   exercise_sha256, warpbook_version,
                                   nvcc_version)
}  // namespace warpbook::grader

namespace warpbook::classroom {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ClassState, title, assignment, submissions,
                                   roster, points, digests, unfinished_regrade)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StoredGrade, fingerprint, grade)

namespace {

using nlohmann::json;

constexpr int format_version = 1;

void write_json(const fs::path& file, json value) {
  value["version"] = format_version;
  write_text(file, value.dump(1, ' ', false, json::error_handler_t::replace));
}

json read_json(const fs::path& file) {
  json value = json::parse(read_text(file));
  if (value.at("version") != format_version) {
    throw std::runtime_error(
        fmt::format("{} has format {}, and this Warpbook reads format {}: use "
                    "the Warpbook that wrote it, or a newer one",
                    file.string(), value["version"].dump(), format_version));
  }
  return value;
}

}  // namespace

std::optional<ClassState> Store::state() const try {
  if (!fs::exists(folder_ / "class.json")) return std::nullopt;
  return read_json(folder_ / "class.json").get<ClassState>();
} catch (const json::exception&) {
  throw std::runtime_error(
      fmt::format("{} is damaged: delete it, and run `warpbook class grade`",
                  (folder_ / "class.json").string()));
}

void Store::save(const ClassState& state) const {
  write_json(folder_ / "class.json", state);
}

std::optional<StoredGrade> Store::grade(const std::string& id,
                                        const std::string& exercise) const try {
  if (!fs::exists(file_for(id, exercise))) return std::nullopt;
  return read_json(file_for(id, exercise)).get<StoredGrade>();
} catch (const json::exception&) {
  return std::nullopt;
}

void Store::save(const std::string& id, const StoredGrade& stored) const {
  write_json(file_for(id, stored.grade.exercise), stored);
}

void Store::forget(const std::string& id, const std::string& exercise) const {
  fs::remove(file_for(id, exercise));
}

fs::path Store::file_for(const std::string& id,
                         const std::string& exercise) const {
  return folder_ / "grades" / as_file_name(id) / (exercise + ".json");
}

std::string as_file_name(const std::string& id) {
  std::string name;
  for (const char next : id) {
    const auto byte = static_cast<unsigned char>(next);
    const bool is_plain =
        std::isalnum(byte) != 0 || byte > 127 ||
        (!name.empty() &&
         std::string_view("-_.@ ").find(next) != std::string_view::npos);
    name += is_plain ? std::string(1, next) : fmt::format("%{:02X}", byte);
  }
  // Longer than a file system allows, with an ending.
  return name.size() > 230 ? sha256(id) : name;
}

}  // namespace warpbook::classroom
