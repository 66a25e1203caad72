// Follows a function's .loc directives, to say where each statement came from.
#pragma once

#include <array>
#include <map>

#include "simulator/ptx/lexer.hpp"

namespace warpbook::ptx {

class LineTable {
 public:
  explicit LineTable(const Module& module) : module_(&module) {}

  // Takes what follows `.loc`.
  void read(Lexer& lexer);
  // The innermost position that is not in a toolkit or system header, or else
  // the outermost.
  const Location& location() const { return location_; }
  Authorship authorship() const { return authorship_; }

 private:
  using Position = std::array<int, 3>;  // file, line and column

  std::string_view path_of(const Position& position) const;

  const Module* module_;
  // For each position, the one that was last shown for it. An inlined_at names
  // only the next caller, whose own .loc came earlier.
  std::map<Position, Position> shown_;
  Location location_;
  Authorship authorship_;
};

}  // namespace warpbook::ptx
