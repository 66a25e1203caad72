#include "system/digest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <array>

#include "system/bytes.hpp"

namespace warpbook {

std::string sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
         digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string sha256_of_file(const fs::path& file) {
  std::error_code error;
  if (fs::file_size(file, error) > largest_text_file || error) return "";
  const std::optional<std::string> bytes = read_bytes(file);
  return bytes ? sha256(*bytes) : "";
}

}  // namespace warpbook
