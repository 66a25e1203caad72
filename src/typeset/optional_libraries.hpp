// The libraries, such as NCCL and NVML, whose headers a toolkit may come
// without.
#pragma once

#include <string>
#include <vector>

#include "system/text_file.hpp"
#include "typeset/cuda_names.hpp"

namespace warpbook {

std::vector<std::string> optional_headers();

// For each of those that `headers` lacks, takes on trust the names that the
// repository at `root` spells as that library's, and guesses their groups.
void assume_absent_names(const fs::path& headers, const fs::path& root,
                         CudaNames& names);

}  // namespace warpbook
