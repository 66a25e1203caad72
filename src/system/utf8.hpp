// Text that is printed or compared, so that its accents must be right.
#pragma once

#include "system/text_file.hpp"

namespace warpbook {

bool is_utf8(std::string_view text);

// As read_text(), but also throws at the first line that is in another
// encoding. `format` is what the user's editor calls the right one.
std::string read_utf8(const fs::path& file,
                      const std::string& format = "UTF-8");

}  // namespace warpbook
