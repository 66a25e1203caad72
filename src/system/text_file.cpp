#include "system/text_file.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <system_error>

namespace warpbook {

std::string read_text(const fs::path& file) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) throw std::system_error(error, "cannot read " + file.string());
  if (size > largest_text_file) {
    throw std::runtime_error(file.string() + " is over the limit of 16 MiB");
  }
  std::ifstream stream(file);
  if (!stream) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot read " + file.string());
  }
  std::string text;
  for (std::string line; std::getline(stream, line);) {
    if (line.ends_with('\r')) line.pop_back();
    std::ranges::replace(line, '\r', '\n');
    text += line;
    text += '\n';
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (text.find('\0') != std::string::npos) {
    throw std::runtime_error(file.string() +
                             " is UTF-16 or not text: save it as UTF-8");
  }
  return text;
}

void write_text(const fs::path& file, std::string_view text) {
  fs::create_directories(file.parent_path());
  const fs::path draft = file.string() + ".new";
  std::ofstream stream(draft);
  stream << text;
  stream.close();
  if (!stream) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot write " + file.string());
  }
  fs::rename(draft, file);
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::istringstream stream{std::string(text)};
  std::vector<std::string> pieces;
  for (std::string piece; std::getline(stream, piece, separator);) {
    pieces.push_back(piece);
  }
  return pieces;
}

std::string trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\n");
  if (first == std::string_view::npos) return "";
  const std::size_t last = text.find_last_not_of(" \t\n");
  return std::string(text.substr(first, last - first + 1));
}

std::vector<std::string> files_below(const fs::path& root,
                                     const fs::path& folder,
                                     const std::vector<std::string>& endings) {
  std::vector<std::string> files;
  if (!fs::is_directory(root / folder)) return files;
  for (fs::recursive_directory_iterator entry(root / folder);
       entry != fs::end(entry); ++entry) {
    const std::string name = entry->path().filename();
    const auto ends_name = [&](const auto& end) { return name.ends_with(end); };
    if (name == "build" || name.starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file() &&
               std::ranges::any_of(endings, ends_name)) {
      files.push_back(entry->path().lexically_relative(root));
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace warpbook
