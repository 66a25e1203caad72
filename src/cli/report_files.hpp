// The files that --report and --html name.
#pragma once

#include "cli/run.hpp"
#include "report/report.hpp"

namespace warpbook::cli {

// Throws if the file is one of the `targets`, or is named as a source would be.
void refuse_sources(const char* option, const std::string& file,
                    const std::vector<std::string>& targets);

// Empties them, so that a bad name shows before a long run and no older report
// outlives this one. Throws, and touches none, if one is a user's own work.
void prepare_report_files(const RunOptions& options);

// The page shows the `sources` too.
void write_report_files(const RunOptions& options, const Report& report,
                        const std::vector<fs::path>& sources);

}  // namespace warpbook::cli
