// The keys of exercise.yaml, and the values that each may have.
#pragma once

#include "grader/exercise.hpp"

namespace warpbook::grader {

// Whether an exercise or a known mistake may be called that.
bool is_name(const std::string& text);

// Fills in what the file says. Throws, with the line of what is wrong.
void read_description(const fs::path& file, Exercise& exercise);

}  // namespace warpbook::grader
