// The nvcc that compiles a user's sources.
#pragma once

#include <optional>

#include "system/text_file.hpp"

namespace warpbook::toolchain {

struct Compiler {
  fs::path nvcc;
  int version = 0;  // 12040 is 12.4
  fs::path host;    // the C++ compiler that it calls, or "" if there is none
  bool must_be_told_host = false;
};

// The first of version 12.4 or newer among CUDACXX or the PATH's, the one that
// built this command, and CUDA_HOME's.
std::optional<Compiler> find_compiler();

// Where `make install` puts the nvcc that set-up downloaded. It may be absent.
fs::path installed_nvcc();

// Throws if nvcc could not find its own parts, which it adds to the PATH.
void refuse_colon_in_path(const Compiler& compiler);

// What `program --version` prints, or "" if it fails.
std::string version_banner(const fs::path& program);

// The folders of its toolkit's libraries, as a search path.
std::string library_path(const Compiler& compiler);

inline constexpr const char* how_to_get_nvcc =
    "install NVIDIA's CUDA toolkit, or name an nvcc in CUDACXX; in Warpbook's "
    "checkout, `make run` installs one";

}  // namespace warpbook::toolchain
