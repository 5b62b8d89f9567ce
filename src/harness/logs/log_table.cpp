// CSV is split here because the header and its separator must be searched for, which takes trying
// one record in several ways. JSON comes through nlohmann's SAX interface, which keeps the digits.
#include "harness/logs/log_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "loader/text/numbers.hpp"
#include "loader/text/text_encoding.hpp"

namespace sightline::inline logs {
namespace {

constexpr int most_title_lines = 100;
constexpr std::size_t most_columns = 10'000;

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

// RFC 4180, with blanks allowed round a cell.
class CsvCursor {
 public:
  CsvCursor(std::string_view text, char separator, int line)
      : rest_(text), separator_(separator), line_(line) {}

  bool at_end() const { return rest_.empty(); }
  int line() const { return line_; }

  // Calls visit(column, text) for each cell of the next record. False if a quote is never closed.
  template <class Visit>
  bool take_record(const Visit& visit) {
    for (std::size_t column = 0;; ++column) {
      cell_.clear();
      while (rest_.starts_with(' ')) rest_.remove_prefix(1);
      if (rest_.starts_with('"') && !take_quoted()) return false;
      std::size_t end = 0;
      while (end < rest_.size() && rest_[end] != separator_ && rest_[end] != '\n') ++end;
      visit(column, trimmed(cell_.append(rest_.substr(0, end))));
      const bool is_last = end == rest_.size() || rest_[end] == '\n';
      rest_.remove_prefix(std::min(rest_.size(), end + 1));
      if (is_last) break;
    }
    ++line_;
    return true;
  }

  // "#N/A,1,2" is a row, in which a spreadsheet has failed.
  bool skip_comment() {
    if (!rest_.starts_with('#')) return false;
    const std::string_view line = rest_.substr(0, rest_.find('\n'));
    if (!line.starts_with("# ") && line.find(separator_) != std::string_view::npos) return false;
    take_line(rest_);
    ++line_;
    return true;
  }

 private:
  bool take_quoted() {
    while (rest_.starts_with('"')) {
      const std::size_t close = rest_.find('"', 1);
      if (close == std::string_view::npos) return false;
      cell_.append(rest_.substr(1, close - 1));
      rest_.remove_prefix(close + 1);
      if (rest_.starts_with('"')) cell_ += '"';
    }
    line_ += static_cast<int>(std::count(cell_.begin(), cell_.end(), '\n'));
    return true;
  }

  std::string_view rest_;
  char separator_;
  int line_;
  std::string cell_;
};

using NamesTime = std::function<bool(std::string_view)>;

// Takes the line as the header if it is one. "Time;12:30" is a title.
bool try_header(std::string_view line, const NamesTime& names_time, LogTable& table) {
  if (line.starts_with('#')) line.remove_prefix(1);
  for (const char separator : {';', '\t', ',', '|'}) {
    std::vector<std::string> cells;
    CsvCursor(line, separator, 0).take_record([&](std::size_t column, std::string_view cell) {
      if (column < most_columns) cells.emplace_back(cell);
    });
    const bool is_title = cells.size() > 1 && cells[1][0] >= '0' && cells[1][0] <= '9';
    if (is_title || cells.size() <= table.columns.size() ||
        std::none_of(cells.begin(), cells.end(), names_time)) {
      continue;
    }
    table.columns = std::move(cells);
    table.separator = separator;
  }
  return !table.columns.empty();
}

void parse_csv(std::string_view text, const NamesTime& names_time, LogTable& table) {
  do {
    if (text.empty() || ++table.header_line > most_title_lines) {
      throw InputError({table.file},
                       "no row names a column of times; call it 't' or 'time', or name it with "
                       "columns: {t: NAME}");
    }
  } while (!try_header(take_line(text), names_time, table));

  const std::size_t width = table.columns.size();
  CsvCursor cursor(text, table.separator, table.header_line + 1);
  while (!cursor.at_end()) {
    if (cursor.skip_comment()) continue;
    const int line = cursor.line();
    const bool is_closed = cursor.take_record([&](std::size_t column, std::string_view cell) {
      if (cell.empty()) return;
      if (column >= width) {
        throw InputError(
            {table.file, line},
            fmt::format("this row has more cells than the header's {}{}", width,
                        table.separator == ','
                            ? "; with decimal commas or vectors, separate cells by semicolons"
                            : ""));
      }
      table.add_cell(line, column, cell);
    });
    if (!is_closed) throw InputError({table.file, line}, "a quote in this row is never closed");
  }
}

class JsonRows {
 public:
  using Json = nlohmann::json;

  explicit JsonRows(LogTable& table) : table_(table) {}

  void parse(std::string_view text, int line) {
    line_ = line;
    Json::sax_parse(text, this);
  }

  static bool binary(Json::binary_t& /*bytes*/) { return true; }
  bool null() { return value(""); }
  bool boolean(bool truth) { return value(truth ? "true" : "false"); }
  bool number_integer(std::int64_t number) { return value(std::to_string(number)); }
  bool number_unsigned(std::uint64_t number) { return value(std::to_string(number)); }
  bool number_float(double /*rounded*/, const std::string& digits) { return value(digits); }
  bool string(std::string& text) { return value(trimmed(text)); }
  bool start_object(std::size_t /*size*/) { return open(false); }
  bool start_array(std::size_t /*size*/) { return open(true); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  bool key(std::string& name) {
    path_.resize(open_.back().length);
    path_ += name;
    return true;
  }
  bool parse_error(std::size_t byte, const std::string& /*token*/, const Json::exception& /*why*/) {
    throw InputError({table_.file, line_, static_cast<int>(byte)},
                     "this is not valid JSON; each line must be one whole object");
  }

 private:
  // A later item of a list is no column that anybody would name, and nor is a very long path.
  static constexpr std::size_t most_items = 4;

  struct Open {
    std::size_t length;
    bool is_list;
    std::size_t items = 0;
  };

  void begin_value() {
    if (open_.empty() || !open_.back().is_list) return;
    path_.resize(open_.back().length);
    const std::size_t index = open_.back().items++;
    path_ += index < most_items ? std::to_string(index) : std::string(max_name_size + 1, '-');
  }
  bool open(bool is_list) {
    if (open_.size() == 64) throw InputError({table_.file, line_}, "nesting is deeper than 64");
    begin_value();
    path_ += '.';
    if (open_.empty()) path_.clear();
    open_.push_back({path_.size(), is_list});
    return true;
  }
  bool close() {
    open_.pop_back();
    return true;
  }
  bool value(std::string_view text) {
    begin_value();
    if (text.empty() || path_.size() > max_name_size) return true;
    const auto [entry, is_new] = known_.try_emplace(path_, Known{table_.columns.size()});
    if (is_new) table_.columns.push_back(path_);
    if (table_.columns.size() > most_columns) {
      throw InputError({table_.file, line_},
                       fmt::format("the log has more than {} different keys", most_columns));
    }
    if (std::exchange(entry->second.last_line, line_) == line_) {
      throw InputError({table_.file, line_}, fmt::format("the key '{}' is repeated", path_));
    }
    table_.add_cell(line_, entry->second.column, text);
    return true;
  }

  struct Known {
    std::size_t column;
    int last_line = 0;
  };

  LogTable& table_;
  std::map<std::string, Known> known_;
  std::vector<Open> open_;
  std::string path_;
  int line_ = 0;
};

void parse_json_lines(std::string_view text, LogTable& table) {
  JsonRows rows(table);
  bool has_begun = false;
  for (int line = 1; !text.empty(); ++line) {
    const std::string_view whole = take_line(text);
    const std::string_view content = trimmed(whole);
    if (content.starts_with('{')) {
      has_begun = true;
      rows.parse(whole, line);
    } else if (content == "[" || content.starts_with("[{") ||
               (has_begun && !content.empty() && !content.starts_with('#'))) {
      throw InputError({table.file, line},
                       "each line must be one JSON object, with no list round them");
    }
  }
}

// A title may stand above the first object, but no row of a table.
bool is_json(std::string_view text, const NamesTime& names_time) {
  for (int line = 0; line < most_title_lines && !text.empty(); ++line) {
    const std::string_view content = trimmed(take_line(text));
    if (content.starts_with('{') || content.starts_with("[{")) return true;
    if (LogTable trial; try_header(content, names_time, trial)) return false;
  }
  return false;
}

}  // namespace

std::string_view LogTable::cell(std::size_t row, std::size_t column) const {
  const std::size_t end = row + 1 < rows_.size() ? rows_[row + 1].first_cell : cells_.size();
  for (std::size_t index = rows_[row].first_cell; index < end; ++index) {
    if (cells_[index].column != column) continue;
    const std::size_t start = index == 0 ? 0 : cells_[index - 1].end;
    return std::string_view(text_).substr(start, cells_[index].end - start);
  }
  return {};
}

void LogTable::add_cell(int line, std::size_t column, std::string_view text) {
  if (rows_.empty() || rows_.back().line != line) {
    rows_.push_back({line, static_cast<std::uint32_t>(cells_.size())});
  }
  store(column, text);
  for (const auto& [name, number] : unpack_vector(text)) {
    const auto [entry, is_new] = part_columns_.try_emplace({column, name}, columns.size());
    if (is_new) columns.push_back(fmt::format("{:.200}.{}", columns[column], name));
    store(entry->second, number);
  }
}

void LogTable::store(std::size_t column, std::string_view text) {
  text_ += text;
  cells_.push_back({static_cast<std::uint32_t>(column), static_cast<std::uint32_t>(text_.size())});
}

LogTable parse_log_table(std::string bytes, const std::string& file, const NamesTime& names_time) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw InputError({file}, "this is a workbook or an archive; save the sheet as CSV");
  }
  const std::string text = decode_text(from_western_if_not_unicode(std::move(bytes)), file);
  LogTable table;
  table.file = file;
  if (is_json(text, names_time)) {
    parse_json_lines(text, table);
  } else {
    parse_csv(text, names_time, table);
  }
  return table;
}

}  // namespace sightline::inline logs
