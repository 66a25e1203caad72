#include "typeset/manuscript.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>
#include <stdexcept>

#include "catalog/catalog.hpp"
#include "typeset/source_text.hpp"

namespace warpbook {
namespace {

// How many arguments in braces each macro of interest takes.
const std::map<std::string, std::size_t>& arities() {
  static const std::map<std::string, std::size_t> table = {
      {"bookchapter", 1},
      {"input", 1},
      {"exercises", 0},
      {"label", 1},
      {"listing", 2},
      {"cuda", 1},
      {"wholelisting", 1},
      {"code", 1},
      {"transcript", 1},
      {"file", 1},
      {"measured", 3},
      {"datum", 3},
      {"series", 4},
      {"barchart", 4},
      {"cardname", 0},
      {"simulated", 1},
      {"warpaccess", 2},
      {"laterexercises", 0},
      {"wholebookinput", 1},
      {"coursechapters", 0},
      {"chapter", 0},
      {"section", 0},
      {"caption", 0},
      {"begin", 1},
      {"end", 1},
      {"ref", 1},
      {"cref", 1},
      {"Cref", 1},
      {"term", 1},
      {"glossaryentry", 2},
      {"printglossary", 0},
      {"functiontable", 0},
      {"assignment", 1}};
  return table;
}

std::string without_comments(const std::string& text) {
  std::string kept;
  for (const std::string& line : split(text, '\n')) {
    std::size_t at = 0;
    while (at < line.size() && line[at] != '%')
      at += line[at] == '\\' ? 2U : 1U;
    kept += line.substr(0, at + 1) + '\n';
  }
  return kept;
}

// Takes a group from the front of `text`, if one that is closed stands there.
std::optional<std::string> take_group(std::string_view& text, char opening,
                                      char closing) {
  const std::size_t start = text.find_first_not_of(" \t\n%");
  if (start == std::string_view::npos || text[start] != opening) return {};
  const std::size_t end = std::min(text.size(), start + longest_source_line);
  int depth = 0;
  for (std::size_t at = start + 1; at < end; ++at) {
    if (text[at] == closing && depth == 0) {
      std::string group(text.substr(start + 1, at - start - 1));
      text.remove_prefix(at + 1);
      return group;
    }
    if (text[at] == '{') ++depth;
    if (text[at] == '}') --depth;
    if (text[at] == '\\') ++at;
  }
  return {};
}

// Uses inside the arguments of other uses are found too.
std::vector<MacroUse> find_uses(const TexFile& file, Problems& problems) {
  std::vector<MacroUse> uses;
  Place place = {.file = file.path};
  for (std::size_t at = 0; at < file.text.size(); ++at) {
    if (file.text[at] == '\n') ++place.line;
    if (file.text[at] != '\\') continue;
    std::string_view rest = std::string_view(file.text).substr(at + 1);
    if (rest.starts_with('\\')) ++at;
    const std::string macro(
        rest.begin(), std::ranges::find_if(rest, [](unsigned char letter) {
          return std::isalpha(letter) == 0;
        }));
    const auto arity = arities().find(macro);
    if (arity == arities().end()) continue;

    rest.remove_prefix(macro.size());
    const bool is_starred = rest.starts_with('*');
    if (is_starred) rest.remove_prefix(1);
    MacroUse use = {.place = place,
                    .macro = macro,
                    .option = take_group(rest, '[', ']').value_or(""),
                    .arguments = {},
                    .is_starred = is_starred};
    while (use.arguments.size() < arity->second) {
      const auto argument = take_group(rest, '{', '}');
      if (!argument) break;
      use.arguments.push_back(*argument);
    }
    if (use.arguments.size() == arity->second) {
      if (macro == "begin" && use.arguments[0] == "question") {
        use.arguments.push_back(take_group(rest, '{', '}').value_or(""));
      }
      uses.push_back(use);
    } else {
      problems.error(place, fmt::format("\\{} takes {} argument(s) in braces",
                                        macro, arity->second));
    }
  }
  return uses;
}

struct Reader {
  fs::path root;
  std::string wanted;
  const Course* course;
  Manuscript manuscript = {};
  bool is_in_own_chapter = false;

  std::string enter_chapter(const std::string& folder) {
    manuscript.chapters.push_back(folder);
    return "chapters/" + folder + "/chapter.tex";
  }

  // The files that `use` makes LaTeX read.
  std::vector<std::string> files_read_by(const MacroUse& use) {
    if (use.macro == "exercises" && use.is_own) {
      throw std::runtime_error(
          "\\exercises is for the book's chapters: write a \\section of your "
          "own");
    }
    if (use.macro == "exercises" && !manuscript.chapters.empty()) {
      const std::string folder = "exercises/" + manuscript.chapters.back();
      return {folder + "/questions.tex", folder + "/answers.tex"};
    }
    const bool inputs = use.macro == "input" ||
                        (use.macro == "wholebookinput" && wanted == "all");
    if (!inputs && use.macro != "bookchapter") return {};
    const std::string name = plain_argument(use.arguments[0]);
    if (inputs) {
      if (name.starts_with("book/style/")) return {};
      const bool has_ending =
          name.ends_with(".tex") ||
          fs::is_regular_file((use.is_own ? course->folder() : root) / name);
      const std::string path = has_ending ? name : name + ".tex";
      return {use.is_own ? course->locate(path, root) : path};
    }
    if (course != nullptr || !names_chapter(wanted, name)) return {};
    return {enter_chapter(name)};
  }

  // NOLINTNEXTLINE(misc-no-recursion): the main file leads here.
  void read_chapter(const CourseChapter& chapter, Problems& problems) {
    const auto count_headings = [&] {
      return std::ranges::count(manuscript.uses, "chapter", &MacroUse::macro);
    };
    const auto headings = count_headings();
    const int errors = problems.errors();
    is_in_own_chapter = chapter.is_own();
    read(chapter.is_own() ? chapter.name : enter_chapter(chapter.name),
         chapter.place, 1, problems);
    is_in_own_chapter = false;
    if (count_headings() == headings && problems.errors() == errors) {
      problems.error({.file = chapter.name},
                     "a chapter must begin with \\chapter{its title}");
    }
  }

  // NOLINTNEXTLINE(misc-no-recursion): as below.
  void follow(const MacroUse& use, int depth, Problems& problems) try {
    if (use.macro == "coursechapters" && course != nullptr && !use.is_own) {
      for (const CourseChapter& chapter : course->chapters) {
        read_chapter(chapter, problems);
      }
    }
    for (const std::string& next : files_read_by(use)) {
      read(next, use.place, depth + 1, problems);
    }
  } catch (const std::runtime_error& error) {
    problems.error(use.place, error.what());
  }

  // NOLINTNEXTLINE(misc-no-recursion): files input files, as deep as TeX lets.
  void read(const std::string& path, const Place& from, int depth,
            Problems& problems) try {
    if (depth > 15) {
      throw std::runtime_error("\\input is nested too deeply");
    }
    if (std::ranges::count(manuscript.files, path, &TexFile::path) > 0) return;
    manuscript.files.push_back(
        {.path = path, .text = without_comments(read_source(root, path))});
    for (MacroUse& use : find_uses(manuscript.files.back(), problems)) {
      use.is_own = is_in_own_chapter;
      manuscript.uses.push_back(use);
      follow(use, depth, problems);
    }
  } catch (const std::runtime_error& error) {
    problems.error(from, error.what());
  }
};

}  // namespace

Manuscript read_manuscript(const fs::path& root, const std::string& wanted,
                           Problems& problems, const Course* course) {
  Reader reader = {.root = root, .wanted = wanted, .course = course};
  reader.read(main_file, {.file = main_file}, 0, problems);
  if (reader.manuscript.chapters.empty() && course == nullptr) {
    problems.error({.file = main_file},
                   "no \\bookchapter is chapter \"" + wanted + "\"");
  }
  return reader.manuscript;
}

std::vector<std::string> book_chapters(const fs::path& root) {
  const TexFile file = {main_file,
                        without_comments(read_source(root, main_file))};
  Problems reported_later;
  std::vector<std::string> chapters;
  for (const MacroUse& use : find_uses(file, reported_later)) {
    if (use.macro != "bookchapter") continue;
    chapters.push_back(plain_argument(use.arguments[0]));
  }
  return chapters;
}

std::string plain_argument(const std::string& argument) {
  static const std::regex unseen(R"(%\n\s*|\\([_%#&]))");
  static const std::regex spaces(R"(\s+)");
  return trim(
      regex_replace(regex_replace(argument, unseen, "$1"), spaces, " "));
}

}  // namespace warpbook
