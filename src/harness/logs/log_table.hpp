// A CSV or JSON Lines log as rows of text.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace sightline::inline logs {

// Only the cells that hold something are kept, so memory is in proportion to the file.
class LogTable {
 public:
  std::string file;
  // A JSON key inside another is "outer.inner", and a list's items are "outer.0" and so on. So are
  // the parts of a vector that is written in one cell.
  std::vector<std::string> columns;
  int header_line = 0;  // 0 in JSON Lines.
  char separator = 0;   // 0 in JSON Lines.

  std::size_t row_count() const { return rows_.size(); }
  int line(std::size_t row) const { return rows_[row].line; }
  // Empty if the row has nothing there.
  std::string_view cell(std::size_t row, std::size_t column) const;

  // The cells of one line follow each other.
  void add_cell(int line, std::size_t column, std::string_view text);

 private:
  struct Row {
    int line;
    std::uint32_t first_cell;
  };
  struct Cell {
    std::uint32_t column;
    std::uint32_t end;  // In `text_`, where it starts at the end of the cell before.
  };

  void store(std::size_t column, std::string_view text);

  std::map<std::pair<std::size_t, std::string_view>, std::size_t> part_columns_;
  std::vector<Row> rows_;
  std::vector<Cell> cells_;
  std::string text_;
};

// Tells the two formats apart by their content. A CSV file's header is its first row with a cell
// that `names_time` accepts, and that row decides the separator. `file` names it in errors.
LogTable parse_log_table(std::string bytes, const std::string& file,
                         const std::function<bool(std::string_view cell)>& names_time);

}  // namespace sightline::inline logs
