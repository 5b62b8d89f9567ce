#include "harness/logs/log_file.hpp"

#include <algorithm>

#include "harness/logs/csv_log.hpp"
#include "harness/logs/cut_end.hpp"
#include "harness/logs/json_log.hpp"
#include "harness/logs/log_columns.hpp"
#include "loader/text/text_encoding.hpp"
#include "runtime/core/error.hpp"

namespace sightline::inline logs {
namespace {

// "[2025.03.01-14.00.02:500] Log opened" is a title.
bool begins_json(std::string_view line) {
  if (!line.starts_with('[')) return line.starts_with('{');
  line = trimmed(line.substr(1));
  return line.empty() || line.starts_with('{');
}

// Titles may stand above the header, or above the first object.
bool read_below_titles(std::string_view text, const NamesTime& names_time, LogTable& table) {
  for (int line = 1; line <= most_title_lines && !text.empty(); ++line) {
    const std::string_view from_here = text;
    const std::string_view content = take_line(text);
    if (begins_json(trimmed(content))) {
      read_json_rows(from_here, line, table);
      return true;
    }
    if (read_csv_header(content, names_time, table)) {
      table.header_line = line;
      read_csv_rows(text, table);
      return true;
    }
  }
  return false;
}

}  // namespace

LogTable parse_log(std::string bytes, const std::string& file, const std::string& time_key,
                   CutEnd cut_end) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw InputError({file}, "this is a workbook or an archive; save the sheet as CSV");
  }
  if (cut_end == CutEnd::dropped) drop_cut_character(bytes);
  const std::string whole = decode_text(std::move(bytes), file);
  const std::string_view text = cut_end == CutEnd::dropped ? without_cut_line(whole) : whole;
  const auto names_time = [&](std::string_view name) {
    return time_key.empty() ? column_has_role(name, LogRole::t) : column_key(name) == time_key;
  };
  LogTable table;
  table.file = file;
  if (read_below_titles(text, names_time, table) ||
      (time_key.empty() && read_below_titles(text, names_engine_clock, table))) {
    return table;
  }
  throw InputError({file},
                   "no row names a column of times; call it 't' or 'time', or name it with "
                   "columns: {t: NAME}");
}

}  // namespace sightline::inline logs
