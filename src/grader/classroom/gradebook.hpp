// A class's marks as CSV files.
#pragma once

#include "grader/classroom/marks.hpp"

namespace warpbook::classroom {

// By file name: gradebook.csv, and canvas.csv or moodle.csv for a class that
// came from there.
std::map<std::string, std::string> gradebooks_of(const Marks& marks);

// The assignment's column in a roster from Canvas, whatever its case, accents
// and punctuation.
std::optional<std::size_t> canvas_column(const Marks& marks);

}  // namespace warpbook::classroom
