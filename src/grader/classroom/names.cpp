#include "grader/classroom/names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace warpbook::classroom {
namespace {

constexpr utf8proc_int32_t no_break_space = 0xA0;

struct Character {
  std::string_view bytes;
  utf8proc_int32_t code;  // negative for a byte that is not UTF-8
};

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::vector<Character> characters_of(std::string_view text) {
  std::vector<Character> characters;
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const auto length = static_cast<std::size_t>(std::max<utf8proc_ssize_t>(
        utf8proc_iterate(bytes_of(text), std::ssize(text), &code), 1));
    characters.push_back({text.substr(0, length), code});
    text.remove_prefix(length);
  }
  return characters;
}

bool is_letter_or_digit(utf8proc_int32_t code) {
  const char group = utf8proc_category_string(code)[0];
  return group == 'L' || group == 'N';
}

}  // namespace

std::string printable(std::string_view name) {
  std::string text;
  for (const auto& [bytes, code] : characters_of(name)) {
    if (code < 0) {
      text += '?';
    } else {
      const bool is_blank = code == no_break_space ||
                            utf8proc_category(code) == UTF8PROC_CATEGORY_CC;
      text += is_blank ? " " : bytes;
    }
  }
  return text;
}

std::vector<std::string> words_of(std::string_view name) {
  const std::string valid = printable(name);
  utf8proc_uint8_t* plain = nullptr;
  utf8proc_map(bytes_of(valid), 0, &plain,
               static_cast<utf8proc_option_t>(
                   UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                   UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK));
  if (plain == nullptr) throw std::bad_alloc();
  const std::string text = reinterpret_cast<const char*>(plain);
  std::free(plain);

  std::vector<std::string> words(1);
  for (const auto& [bytes, code] : characters_of(text)) {
    if (is_letter_or_digit(code)) {
      words.back() += bytes;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::string folded(std::string_view name) {
  return fmt::format("{}", fmt::join(words_of(name), ""));
}

}  // namespace warpbook::classroom
