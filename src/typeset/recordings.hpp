// The outputs and measurements that a book quotes: whose they are, and whether
// their sources have changed since.
#pragma once

#include <map>
#include <string>

#include "typeset/book.hpp"
#include "typeset/measurements.hpp"

namespace warpbook {

class Recordings {
 public:
  Recordings(const Book& book, Problems& problems)
      : book_(&book), problems_(&problems) {}

  // Throws if the file is missing, and warns at its first `use` if it is stale.
  // `remedy` is the command that records it.
  std::string read(const std::string& file, const char* remedy,
                   const Place& use);

  // For a file that has been read.
  bool is_stale(const std::string& file) const { return is_stale_.at(file); }

  // The book's card's, or the H100's if that card cannot make it.
  Measurements table(const std::string& name, const Place& use);

  std::string card_name() const;

 private:
  const Book* book_;
  Problems* problems_;
  std::map<std::string, bool> is_stale_;
};

}  // namespace warpbook
