#include "typeset/optional_libraries.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <fstream>
#include <string_view>

namespace warpbook {
namespace {

struct Library {
  const char* header;
  const char* prefixes;  // of its names, with spaces between them
};

constexpr std::array<Library, 6> libraries = {
    {{"nvrtc.h", "nvrtc NVRTC_"},
     {"nccl.h", "nccl NCCL_"},
     {"cusolverMg.h", "cusolver CUSOLVER_ cudaLibMg CUDALIBMG_"},
     {"nvml.h", "nvml NVML_"},
     {"nvtx3/nvToolsExt.h", "nvtx"},
     {"cupti.h", "cupti CUPTI_ CUpti_"}}};

bool is_in_word(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter == '_';
}

// "ncclSend" is a name of the library's, but "nccl_sum" and a macro that checks
// its calls are an example's.
bool is_spelt_with(const std::string& word, const std::string& prefix) {
  return word.starts_with(prefix) && !word.ends_with("_CHECK") &&
         std::isupper(static_cast<unsigned char>(word[prefix.size()])) != 0;
}

Group guess_group(const std::string& word, std::string_view after) {
  if (std::isupper(static_cast<unsigned char>(word[0])) != 0) {
    return Group::constant;
  }
  // A function may be called through a macro, as in NVML(nvmlInit)().
  if (after.starts_with('(') || after.starts_with(")(")) return Group::function;
  return word.ends_with("_t") ? Group::type : Group::constant;
}

void assume(std::string_view line, const std::vector<std::string>& prefixes,
            CudaNames& names) {
  while (!line.empty()) {
    const std::string word(line.begin(),
                           std::ranges::find_if_not(line, is_in_word));
    line.remove_prefix(std::max<std::size_t>(word.size(), 1));
    for (const std::string& prefix : prefixes) {
      if (!is_spelt_with(word, prefix)) continue;
      const Group group = guess_group(word, line);
      Group& known = names.try_emplace(word, group).first->second;
      known = std::min(known, group);
    }
  }
}

}  // namespace

std::vector<std::string> optional_headers() {
  std::vector<std::string> headers(libraries.size());
  std::ranges::transform(libraries, headers.begin(), &Library::header);
  return headers;
}

void assume_absent_names(const fs::path& headers, const fs::path& root,
                         CudaNames& names) {
  std::vector<std::string> prefixes;
  for (const Library& library : libraries) {
    if (fs::exists(headers / library.header)) continue;
    for (const std::string& prefix : split(library.prefixes, ' ')) {
      prefixes.push_back(prefix);
    }
  }
  if (prefixes.empty()) return;
  for (const char* folder : {"book", "chapters", "examples", "exercises"}) {
    for (const std::string& path :
         files_below(root, folder,
                     {".tex", ".cu", ".cuh", ".cpp", ".hpp", ".md", ".yaml"})) {
      std::ifstream file(root / path);
      for (std::string line; std::getline(file, line);) {
        std::erase(line, '\\');  // as in \_
        assume(line, prefixes, names);
      }
    }
  }
}

}  // namespace warpbook
