#include "toolchain/compiler.hpp"

#include <cstdio>
#include <stdexcept>

#include "system/process.hpp"
#include "toolchain/installation.hpp"

namespace warpbook::toolchain {
namespace {

int version_of(const fs::path& nvcc) {
  const std::string banner = version_banner(nvcc);
  const std::size_t start = banner.find("release ");
  int major = 0;
  int minor = 0;
  if (start == std::string::npos ||
      std::sscanf(&banner[start], "release %2d.%2d", &major, &minor) != 2) {
    return 0;
  }
  return major * 1000 + minor * 10;
}

std::string variable_or(const char* name, const std::string& otherwise) {
  const std::string value = environment_variable(name);
  return value.empty() ? otherwise : value;
}

}  // namespace

fs::path installed_nvcc() { return prefix() / "lib/warpbook/cuda/bin/nvcc"; }

void refuse_colon_in_path(const Compiler& compiler) {
  if (compiler.nvcc.string().find(':') == std::string::npos) return;
  throw std::runtime_error(
      "nvcc cannot work from a folder with a colon in its name: rename it in " +
      compiler.nvcc.string());
}

std::optional<Compiler> find_compiler() {
  const fs::path installed = installed_nvcc();
  for (const std::string& candidate :
       {variable_or("CUDACXX", "nvcc"), installed.string(),
        std::string(WARPBOOK_NVCC),
        variable_or("CUDA_HOME", "/usr/local/cuda") + "/bin/nvcc"}) {
    Compiler compiler;
    compiler.nvcc = find_program(candidate);
    compiler.version = version_of(compiler.nvcc);
    if (compiler.version < 12040) continue;

    // The pair that built this command is known to work together.
    std::error_code is_gone;
    compiler.must_be_told_host =
        (compiler.nvcc == installed ||
         fs::equivalent(compiler.nvcc, WARPBOOK_NVCC, is_gone)) &&
        environment_variable("NVCC_CCBIN").empty() &&
        environment_variable("NVCC_PREPEND_FLAGS").find("-ccbin") ==
            std::string::npos &&
        !find_program(WARPBOOK_HOST_COMPILER).empty();
    compiler.host = find_program(compiler.must_be_told_host
                                     ? WARPBOOK_HOST_COMPILER
                                     : variable_or("NVCC_CCBIN", "g++"));
    return compiler;
  }
  return std::nullopt;
}

std::string version_banner(const fs::path& program) try {
  const Outcome outcome = run({.words = {program, "--version"}, .folder = "/"});
  return outcome.status == 0 ? outcome.output : "";
} catch (const std::system_error&) {
  return "";
}

std::string library_path(const Compiler& compiler) {
  const fs::path top = fs::canonical(compiler.nvcc).parent_path().parent_path();
  return (top / "lib64").string() + ":" + (top / "lib").string();
}

}  // namespace warpbook::toolchain
