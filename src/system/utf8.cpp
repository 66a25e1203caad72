#include "system/utf8.hpp"

#include <algorithm>
#include <locale>
#include <stdexcept>

namespace warpbook {

bool is_utf8(std::string_view text) {
  using Decoder = std::codecvt<char32_t, char, std::mbstate_t>;
  std::mbstate_t state{};
  return std::use_facet<Decoder>(std::locale::classic())
             .length(state, text.data(), text.data() + text.size(),
                     text.size()) == std::ssize(text);
}

std::string read_utf8(const fs::path& file, const std::string& format) {
  std::string text = read_text(file);
  const std::vector<std::string> lines = split(text, '\n');
  const auto wrong = std::ranges::find_if_not(lines, is_utf8);
  if (wrong == lines.end()) return text;
  throw std::runtime_error(file.string() + ":" +
                           std::to_string(wrong - lines.begin() + 1) +
                           " is not UTF-8: save the file as " + format);
}

}  // namespace warpbook
