#include "cli/report_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <cstring>
#include <fstream>
#include <set>

#include "report/html.hpp"
#include "report/json.hpp"
#include "report/sources.hpp"
#include "toolchain/compile.hpp"

namespace warpbook::cli {
namespace {

// Of the file that a link leads to, in lower case.
std::string ending_of(const fs::path& file) {
  std::error_code shown_on_opening;
  std::string ending = fs::weakly_canonical(file, shown_on_opening).extension();
  for (char& letter : ending) {
    letter =
        static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return ending;
}

// A source may include a file of any name.
void refuse_all_but_pages(const std::string& file) {
  if (ending_of(file).starts_with(".htm") || !fs::is_regular_file(file)) return;
  std::string first_line;
  if (std::getline(std::ifstream(file), first_line) &&
      first_line != "<!DOCTYPE html>") {
    throw std::runtime_error(
        fmt::format("--html would overwrite {}, which is no web page", file));
  }
}

std::ofstream opened(const std::string& file,
                     std::ios::openmode mode = std::ios::trunc) {
  std::ofstream stream(file, mode);
  if (!stream) {
    throw std::runtime_error(fmt::format("cannot write the report to {}: {}",
                                         file, std::strerror(errno)));
  }
  return stream;
}

void write(const std::string& file, const std::string& text) {
  if (!(opened(file) << text).flush()) {
    throw std::runtime_error("cannot finish writing " + file);
  }
}

}  // namespace

void refuse_sources(const char* option, const std::string& file,
                    const std::vector<std::string>& targets) {
  if (file.empty()) return;
  for (const std::string& target : targets) {
    std::error_code either_is_missing;
    if (fs::equivalent(target, file, either_is_missing)) {
      throw std::runtime_error("the report would overwrite " + target);
    }
  }
  const std::set<std::string> headers = {".h",   ".hh",  ".hpp", ".hxx",
                                         ".cuh", ".inl", ".inc"};
  const std::string ending = ending_of(file);
  if (toolchain::is_source("name" + ending) || headers.contains(ending)) {
    throw std::runtime_error(
        fmt::format("{} needs a name of its own, not {}", option, file));
  }
}

void prepare_report_files(const RunOptions& options) {
  refuse_sources("--report", options.report, options.targets);
  refuse_sources("--html", options.html, options.targets);
  refuse_all_but_pages(options.html);
  for (const std::string& file : {options.report, options.html}) {
    if (!file.empty()) opened(file, std::ios::app);
  }
  std::error_code either_is_missing;
  if (fs::equivalent(options.report, options.html, either_is_missing)) {
    throw std::runtime_error("--report and --html need a file each");
  }
  for (const std::string& file : {options.report, options.html}) {
    if (!file.empty()) opened(file);
  }
}

void write_report_files(const RunOptions& options, const Report& report,
                        const std::vector<fs::path>& sources) {
  if (!options.report.empty()) write(options.report, as_json(report));
  if (options.html.empty()) return;
  write(options.html,
        as_html(report, fmt::format("{}", fmt::join(options.targets, " ")),
                {sources.begin(), sources.end()}, style_with_sources()));
}

}  // namespace warpbook::cli
