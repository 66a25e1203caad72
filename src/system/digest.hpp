// The hash by which a report names what was graded, and a recording its
// sources.
#pragma once

#include "system/text_file.hpp"

namespace warpbook {

// In hexadecimal, as sha256sum prints it.
std::string sha256(std::string_view bytes);

// Of the bytes as they are. "" if it is no regular file of a text file's size.
std::string sha256_of_file(const fs::path& file);

}  // namespace warpbook
