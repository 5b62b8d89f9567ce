// A CSV or JSON log as rows of text.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace sightline::inline logs {

inline constexpr std::size_t most_log_columns = 10'000;
inline constexpr int most_title_lines = 100;

// Only the cells that hold something are kept, so memory is in proportion to the file.
class LogTable {
 public:
  std::string file;
  // A JSON key inside another is "outer.inner", and a list's items are "outer.0" and so on. So are
  // the parts of a vector that is written in one cell.
  std::vector<std::string> columns;
  // These are for CSV only.
  int header_line = 0;
  char separator = 0;
  std::size_t header_width = 0;
  std::vector<std::size_t> long_rows;  // They had more cells than the header.

  std::size_t row_count() const { return rows_.size(); }
  int line(std::size_t row) const { return rows_[row].line; }
  // Empty if the row has nothing there.
  std::string_view cell(std::size_t row, std::size_t column) const;

  // The row comes to be with its first cell.
  void begin_row(int line) { next_row_line_ = line; }
  void add_cell(std::size_t column, std::string_view text);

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
  int next_row_line_ = 0;
};

// Whether a column of this name holds the times.
using NamesTime = std::function<bool(std::string_view name)>;

// Removes the first line from `text`, and returns it without its end.
std::string_view take_line(std::string_view& text);

}  // namespace sightline::inline logs
