#include "grader/classroom/csv.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/classroom/names.hpp"
#include "system/utf8.hpp"

namespace warpbook::classroom {
namespace {

constexpr std::string_view formula_starts = "=+-@";
constexpr std::size_t most_title_rows = 20;

// Reads RFC 4180, and takes a quote within an unquoted cell as it stands.
class Reader {
 public:
  Reader(std::string_view text, char separator)
      : rest_(text), separator_(separator) {}

  bool has_more() const { return !rest_.empty(); }
  bool quote_is_open() const { return quote_is_open_; }

  Row next_row() {
    Row row{.line = line_, .cells = {}};
    for (char end = separator_; end == separator_; end = take()) {
      row.cells.push_back(next_cell());
    }
    return row;
  }

 private:
  char take() {
    if (rest_.empty()) return '\n';
    const char next = rest_.front();
    rest_.remove_prefix(1);
    if (next == '\n') ++line_;
    return next;
  }

  std::string next_cell() {
    std::string cell;
    while (rest_.starts_with(' ')) take();
    quote_is_open_ = rest_.starts_with('"');
    if (quote_is_open_) take();
    while (quote_is_open_ && has_more()) {
      const char next = take();
      quote_is_open_ = next != '"' || rest_.starts_with('"');
      if (quote_is_open_) cell += next == '"' ? take() : next;
    }
    while (has_more() && rest_[0] != separator_ && rest_[0] != '\n') {
      cell += take();
    }
    cell = trim(printable(cell));
    // The guard that as_csv, Canvas or Moodle put before a formula.
    if (cell.starts_with('\'') && cell.find_first_of(formula_starts) == 1) {
      cell.erase(0, 1);
    }
    return cell;
  }

  std::string_view rest_;
  char separator_;
  int line_ = 1;
  bool quote_is_open_ = false;
};

std::vector<Row> read_body(const fs::path& file, Reader& reader,
                           std::size_t width) {
  std::vector<Row> rows;
  while (reader.has_more()) {
    Row row = reader.next_row();
    if (reader.quote_is_open()) {
      throw error_at(file, row.line, "a quotation mark is never closed");
    }
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (row.cells.empty()) continue;
    if (row.cells.size() > width) {
      throw error_at(file, row.line,
                     "this row has more cells than the header: put a text "
                     "that holds a comma in quotation marks");
    }
    row.cells.resize(width);
    rows.push_back(std::move(row));
  }
  return rows;
}

std::string checked_text(const fs::path& file) {
  const std::string ending = folded(file.extension().string());
  if (ending == "xlsx" || ending == "xls" || ending == "ods" ||
      ending == "numbers") {
    throw std::runtime_error(file.string() +
                             " is a workbook: save it as \"CSV UTF-8\"");
  }
  return read_utf8(file, "\"CSV UTF-8\"");
}

std::string as_cell(std::string text) {
  const bool is_number =
      text.find_first_not_of("0123456789.", 1) == std::string::npos;
  if (text.find_first_of(formula_starts) == 0 &&
      (text[0] != '-' || !is_number)) {
    text.insert(0, 1, '\'');
  }
  if (text.find_first_of(",;\"\t\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char next : text) quoted.append(next == '"' ? 2 : 1, next);
  return quoted + '"';
}

}  // namespace

Table read_table(const fs::path& file,
                 const std::function<bool(const Cells&)>& is_header,
                 const std::string& wanted) {
  const std::string text = checked_text(file);
  // The separator is the one that gives the widest header.
  Table table;
  std::optional<Reader> body;
  for (const char separator : {',', ';', '\t'}) {
    Reader reader(text, separator);
    for (std::size_t row = 0; row < most_title_rows; ++row) {
      const Cells cells = reader.next_row().cells;
      if (cells.size() > table.header.size() && is_header(cells)) {
        table.header = cells;
        body = reader;
        break;
      }
    }
  }
  if (!body) {
    throw error_at(file, 1,
                   fmt::format("the first {} rows have no header row with {}",
                               most_title_rows, wanted));
  }
  table.rows = read_body(file, *body, table.header.size());
  return table;
}

std::optional<std::size_t> find_column(const Cells& header,
                                       const Cells& names) {
  for (const std::string& name : names) {
    const auto found = std::ranges::find(header, name, folded);
    if (found != header.end()) return found - header.begin();
  }
  return std::nullopt;
}

std::string cell_under(const Cells& names, const Cells& header,
                       const Cells& row) {
  const auto column = find_column(header, names);
  return column ? row[*column] : "";
}

std::string as_csv(const std::vector<Cells>& rows) {
  std::string text = "\xEF\xBB\xBF";
  for (const Cells& row : rows) {
    for (const std::string& cell : row) {
      if (&cell != row.data()) text += ',';
      text += as_cell(cell);
    }
    text += "\r\n";
  }
  return text;
}

std::runtime_error error_at(const fs::path& file, int line,
                            const std::string& message) {
  return std::runtime_error(
      fmt::format("{}:{}: {}", file.string(), line, message));
}

}  // namespace warpbook::classroom
