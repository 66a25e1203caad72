#include "grader/classroom/download.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <functional>

#include "grader/classroom/names.hpp"
#include "grader/classroom/zip_file.hpp"

namespace warpbook::classroom {
namespace {

using Path = std::vector<std::string>;
// Gives a file's bytes, but no more than it is asked for.
using Fetch = std::function<std::string(std::size_t)>;

// What may still be read, of the whole download or of a zip within it.
struct Budget {
  std::size_t files;
  std::size_t bytes;
  int depth;
  const char* limits;
};
constexpr Budget whole_budget = {100'000, 2048UL << 20, 3,
                                 "100,000 files or 2 GiB"};
constexpr Budget inner_budget = {5'000, 64U << 20, 2, "5,000 files or 64 MiB"};

struct OverBudget : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void spend(Budget& budget, std::size_t files, std::size_t bytes) {
  if (files > budget.files || bytes > budget.bytes) {
    throw OverBudget(fmt::format("it holds more than {}", budget.limits));
  }
  budget.files -= files;
  budget.bytes -= bytes;
}

std::string ending_of(const std::string& name) {
  return folded(fs::path(name).extension().string());
}

bool is_source_name(const std::string& name) {
  const Path endings = {"cu", "cuda", "cuh", "cpp", "cc", "c", "txt", ""};
  return std::ranges::find(endings, ending_of(name)) != endings.end();
}

bool is_clutter(const std::string& name) {
  return (name.starts_with('.') && name != "..") || name.ends_with('~') ||
         name == "__MACOSX" || name == "Thumbs.db" || name == "desktop.ini" ||
         name.ends_with("Zone.Identifier");
}

void add_zip(const ZipReader& zip, const Path& outer, Budget& budget,
             std::vector<Upload>& uploads);

// A student's zip has a budget of its own, so that it cannot stop the class.
// NOLINTNEXTLINE(misc-no-recursion): Budget::depth bounds it.
void add_inner_zip(const Path& path, const Fetch& fetch, Budget& budget,
                   std::vector<Upload>& uploads) {
  if (budget.depth == 0) throw std::runtime_error("zips are nested too deeply");
  const bool is_outermost = budget.depth == whole_budget.depth;
  Budget own = is_outermost ? inner_budget : budget;
  own.depth = budget.depth - 1;
  const Budget before = own;
  std::vector<Upload> inner;
  std::string problem;
  try {
    const std::string bytes = fetch(own.bytes + 1);
    spend(own, 0, std::min(bytes.size(), own.bytes));
    spend(own, 0, own.bytes == 0 ? 1 : 0);
    add_zip(ZipReader::from_memory(bytes), path, own, inner);
  } catch (const OverBudget& error) {
    if (!is_outermost) throw;
    problem = error.what();
  } catch (const std::runtime_error& error) {
    problem = error.what();
  }
  if (problem.empty() && inner.empty()) problem = "it is empty";
  if (is_outermost) {
    // Only what stays in memory counts against the class.
    if (!problem.empty()) throw std::runtime_error(problem);
    for (const Upload& upload : inner) spend(budget, 1, upload.content.size());
  } else {
    spend(budget, before.files - own.files, before.bytes - own.bytes);
    if (!problem.empty()) throw std::runtime_error(problem);
  }
  std::ranges::move(inner, std::back_inserter(uploads));
}

// NOLINTNEXTLINE(misc-no-recursion): Budget::depth bounds it.
void add_file(const Path& path, bool is_link, const Fetch& fetch,
              Budget& budget, std::vector<Upload>& uploads) {
  spend(budget, 1, 0);
  if (std::ranges::any_of(path, is_clutter)) return;
  Upload upload{.path = path, .is_source = is_source_name(path.back())};
  try {
    if (is_link) throw std::runtime_error("it is a link or a special file");
    if (std::ranges::find(path, "..") != path.end()) {
      throw std::runtime_error("its path leads out of the zip");
    }
    if (is_zip_name(path.back())) {
      return add_inner_zip(path, fetch, budget, uploads);
    }
    if (upload.is_source) upload.content = fetch(largest_source + 1);
    spend(budget, 0, upload.content.size());
    if (upload.content.size() > largest_source) {
      upload.content = std::string();
      throw std::runtime_error("it is larger than 1 MiB");
    }
    // What has no ending may well be a built program.
    if (!ending_of(path.back()).empty() &&
        upload.content.find('\0') != std::string::npos) {
      throw std::runtime_error("it is UTF-16 or not text: save it as UTF-8");
    }
  } catch (const OverBudget&) {
    throw;
  } catch (const std::runtime_error& error) {
    upload.problem = error.what();
  }
  uploads.push_back(std::move(upload));
}

// NOLINTNEXTLINE(misc-no-recursion): Budget::depth bounds it.
void add_zip(const ZipReader& zip, const Path& outer, Budget& budget,
             std::vector<Upload>& uploads) {
  for (std::size_t index = 0; index < zip.size(); ++index) {
    auto [name, is_link] = zip.entry(index);
    std::ranges::replace(name, '\\', '/');
    if (name.ends_with('/')) continue;
    Path path = outer;
    for (const std::string& part : split(printable(name), '/')) {
      if (!part.empty() && part != ".") path.push_back(part);
    }
    if (path.size() == outer.size()) continue;
    const auto fetch = [&](std::size_t most) {
      return zip.content(index, most);
    };
    add_file(path, is_link, fetch, budget, uploads);
  }
}

std::string start_of(const fs::path& file, std::size_t most) {
  std::ifstream stream(file, std::ios::binary);
  std::string bytes(std::min<std::size_t>(fs::file_size(file), most), '\0');
  if (!stream.read(bytes.data(), std::ssize(bytes))) {
    throw std::runtime_error("it cannot be read");
  }
  return bytes;
}

void add_folder(const fs::path& folder, const std::vector<fs::path>& ignored,
                Budget& budget, std::vector<Upload>& uploads) {
  for (fs::recursive_directory_iterator entry(folder); entry != fs::end(entry);
       ++entry) {
    const fs::path& file = entry->path();
    const auto is_it = [&](const fs::path& other) {
      std::error_code is_missing;
      return fs::equivalent(file, other, is_missing);
    };
    if (is_clutter(file.filename()) ||
        (!entry->is_symlink() && std::ranges::any_of(ignored, is_it))) {
      entry.disable_recursion_pending();
    } else if (!fs::is_directory(entry->symlink_status())) {
      Path path;
      for (const fs::path& part : file.lexically_relative(folder)) {
        path.push_back(printable(part.string()));
      }
      const auto fetch = [&](std::size_t most) { return start_of(file, most); };
      add_file(path, !fs::is_regular_file(entry->symlink_status()), fetch,
               budget, uploads);
    }
  }
}

}  // namespace

std::string Upload::shown() const {
  return fmt::format("{}", fmt::join(path, "/"));
}

std::vector<Upload> read_download(const fs::path& download,
                                  const std::vector<fs::path>& ignored) try {
  std::vector<Upload> uploads;
  Budget budget = whole_budget;
  if (fs::is_directory(download)) {
    add_folder(download, ignored, budget, uploads);
  } else if (fs::is_regular_file(download)) {
    add_zip(ZipReader::from_file(download), {}, budget, uploads);
  } else {
    throw std::runtime_error("there is no such folder or zip");
  }
  std::ranges::sort(uploads, {}, &Upload::path);
  return uploads;
} catch (const std::runtime_error& error) {
  throw std::runtime_error(fmt::format("cannot read the submissions in {}: {}",
                                       download.string(), error.what()));
}

bool is_zip_name(const std::string& name) { return ending_of(name) == "zip"; }

}  // namespace warpbook::classroom
