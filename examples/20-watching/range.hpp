// Gives a name to a stretch of the host's time, for whatever tool is watching.
#pragma once

#include <nvtx3/nvToolsExt.h>

// region: range
class Range {
 public:
  explicit Range(const char* name) { nvtxRangePushA(name); }
  ~Range() { nvtxRangePop(); }
  Range(const Range&) = delete;
  Range& operator=(const Range&) = delete;
};
// end region
