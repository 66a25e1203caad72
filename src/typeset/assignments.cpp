#include "typeset/assignments.hpp"

#include "grader/description/entry.hpp"
#include "grader/description/schema.hpp"

namespace warpbook {

std::string assignment_markup(const fs::path& file) {
  std::string markup;
  for (const auto& entry : grader::Entry::read(file)["exercises"].list()) {
    const std::string name = entry["name"].text();
    if (!grader::is_name(name)) {
      entry.refuse("\\assignment prints only the book's exercises");
    }
    if (!markup.empty()) markup += "\\newline";
    markup += "\\wbassigned{" + name + "}";
  }
  return markup;
}

}  // namespace warpbook
