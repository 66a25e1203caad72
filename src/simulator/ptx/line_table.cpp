#include "simulator/ptx/line_table.hpp"

#include "report/library_header.hpp"
#include "simulator/ptx/constant.hpp"

namespace warpbook::ptx {
namespace {

std::array<int, 3> read_position(Lexer& lexer) {
  std::array<int, 3> position = {};
  for (int& part : position) part = static_cast<int>(read_count(lexer));
  return position;
}

}  // namespace

void LineTable::read(Lexer& lexer) {
  const Position own = read_position(lexer);
  Position shown = own;
  while (lexer.take(",")) {
    if (lexer.take("function_name")) {
      lexer.take();
      read_offset(lexer);
      continue;
    }
    lexer.expect("inlined_at");
    const Position caller = read_position(lexer);
    if (is_library_header(path_of(own)))
      shown = shown_.try_emplace(caller, caller).first->second;
  }
  shown_[own] = shown;
  // Line 0 marks code that the compiler merged from several lines. The line
  // before it is a better guide than none.
  if (shown[1] != 0) location_ = {std::string(path_of(shown)), shown[1]};
  authorship_ = {.is_library = is_library_header(path_of(own)),
                 .has_user_line =
                     location_.line != 0 && !is_library_header(location_.file)};
}

std::string_view LineTable::path_of(const Position& position) const {
  const auto found = module_->files.find(position[0]);
  if (found == module_->files.end()) return {};
  return found->second;
}

}  // namespace warpbook::ptx
