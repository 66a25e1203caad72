#include "typeset/source_text.hpp"

#include <fmt/format.h>
#include <boost/locale/encoding_utf.hpp>

#include <stdexcept>

#include "system/utf8.hpp"

namespace warpbook {

namespace conv = boost::locale::conv;

std::string read_source(const fs::path& root, const std::string& file) {
  if (!fs::is_regular_file(root / file)) {
    throw std::runtime_error(fmt::format(
        "there is no file {} (paths start at the top of the repository, and "
        "letter case matters)",
        file));
  }
  std::string text = read_utf8(root / file);
  int number = 0;
  for (const std::string& line : split(text, '\n')) {
    ++number;
    if (line.size() > longest_source_line) {
      throw std::runtime_error(
          fmt::format("{}:{} is over the limit of {} bytes: break the line",
                      file, number, longest_source_line));
    }
  }
  return text;
}

std::vector<std::string> wrap(const std::string& line, std::size_t width) {
  std::wstring rest = conv::utf_to_utf<wchar_t>(line);
  std::vector<std::string> pieces;
  while (rest.size() > width) {
    const std::size_t space = rest.rfind(L' ', width - 1);
    const std::size_t length = space < width && space > 0 ? space + 1 : width;
    pieces.push_back(conv::utf_to_utf<char>(rest.substr(0, length)));
    rest.erase(0, length);
  }
  pieces.push_back(conv::utf_to_utf<char>(rest));
  return pieces;
}

std::vector<std::string> matches(const std::string& text,
                                 const std::regex& pattern) {
  return {std::sregex_token_iterator(text.begin(), text.end(), pattern), {}};
}

}  // namespace warpbook
