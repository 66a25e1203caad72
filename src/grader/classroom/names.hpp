// People's and files' names, which each system spells in its own way.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace warpbook::classroom {

// Safe to show in one line: valid UTF-8 without control characters.
std::string printable(std::string_view name);

// The runs of letters and digits, without case and accents.
std::vector<std::string> words_of(std::string_view name);

// Those words with nothing between them.
std::string folded(std::string_view name);

}  // namespace warpbook::classroom
