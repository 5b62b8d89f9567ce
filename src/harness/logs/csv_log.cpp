#include "harness/logs/csv_log.hpp"

#include <csv.h>

#include <algorithm>
#include <utility>

#include "loader/text/text_encoding.hpp"
#include "runtime/core/error.hpp"

namespace sightline::inline logs {
namespace {

// libcsv, fed line by line so that a fault has its place.
class CsvRecords {
 public:
  explicit CsvRecords(char separator) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser_, 1 << 16);
  }
  CsvRecords(const CsvRecords&) = delete;
  CsvRecords& operator=(const CsvRecords&) = delete;
  ~CsvRecords() { csv_free(&parser_); }

  // False if `is_strict` and a quote is out of place.
  bool add_line(std::string_view line, bool is_strict) {
    if (!std::exchange(is_open_, true)) cells_.clear();
    csv_set_opts(&parser_, is_strict ? CSV_REPALL_NL | CSV_STRICT : CSV_REPALL_NL);
    return feed(line) && feed("\n");
  }
  // Whether a quoted cell goes on in the next line.
  bool is_open() const { return is_open_; }
  const std::vector<std::string>& cells() const { return cells_; }

 private:
  bool feed(std::string_view text) {
    const auto end_cell = [](void* bytes, std::size_t size, void* self) {
      std::vector<std::string>& cells = static_cast<CsvRecords*>(self)->cells_;
      if (cells.size() <= most_log_columns)
        cells.emplace_back(trimmed({static_cast<const char*>(bytes), size}));
    };
    const auto end_record = [](int /*last*/, void* self) {
      static_cast<CsvRecords*>(self)->is_open_ = false;
    };
    return csv_parse(&parser_, text.data(), text.size(), end_cell, end_record, this) == text.size();
  }

  csv_parser parser_{};
  std::vector<std::string> cells_;
  bool is_open_ = false;
};

// "#N/A,1,2" is a row, in which a spreadsheet has failed.
bool is_csv_comment(std::string_view line, char separator) {
  return line.starts_with("# ") ||
         (line.starts_with('#') && line.find(separator) == std::string_view::npos);
}

// A quote elsewhere, as in 5" nail, is only text.
bool has_quoted_cell(std::string_view line, char separator) {
  char before = separator;
  for (const char letter : line) {
    if (letter == '"' && before == separator) return true;
    if (letter != ' ') before = letter;
  }
  return false;
}

void add_csv_row(const std::vector<std::string>& cells, int line, LogTable& table) {
  const std::size_t row = table.row_count();
  table.begin_row(line);
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (cells[column].empty()) continue;
    // What lies past the header counts as part of its last column.
    table.add_cell(std::min(column, table.header_width - 1), cells[column]);
    if (column < table.header_width) continue;
    table.long_rows.push_back(row);
    return;
  }
}

}  // namespace

bool read_csv_header(std::string_view line, const NamesTime& names_time, LogTable& table) {
  if (line.starts_with('#')) line.remove_prefix(1);
  for (const char separator : {';', '\t', ',', '|'}) {
    CsvRecords records(separator);
    records.add_line(line, false);
    const std::vector<std::string>& cells = records.cells();
    // "Time;12:30" is a title.
    const bool is_title = cells.size() > 1 && cells[1][0] >= '0' && cells[1][0] <= '9';
    if (is_title || cells.size() <= table.columns.size() || std::ranges::none_of(cells, names_time))
      continue;
    table.columns = cells;
    table.header_width = cells.size();
    table.separator = separator;
  }
  return table.header_width > 0;
}

void read_csv_rows(std::string_view text, LogTable& table) {
  CsvRecords records(table.separator);
  int first_line = 0;
  for (int line = table.header_line + 1; !text.empty(); ++line) {
    const std::string_view content = take_line(text);
    if (!records.is_open()) {
      if (is_csv_comment(content, table.separator)) continue;
      first_line = line;
    }
    if (!records.add_line(content,
                          records.is_open() || has_quoted_cell(content, table.separator))) {
      throw InputError({table.file, first_line},
                       "a quote in this row is out of place; put quotes round the whole cell, and "
                       "double those inside it");
    }
    if (!records.is_open()) add_csv_row(records.cells(), first_line, table);
  }
  if (records.is_open())
    throw InputError({table.file, first_line}, "a quote in this row is never closed");
}

}  // namespace sightline::inline logs
