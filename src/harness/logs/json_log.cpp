// nlohmann's SAX interface keeps a number's digits, which its documents would round.
#include "harness/logs/json_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "loader/text/text_encoding.hpp"
#include "runtime/core/error.hpp"

namespace sightline::inline logs {
namespace {

class JsonRows {
 public:
  using Json = nlohmann::json;

  JsonRows(LogTable& table, bool rows_are_listed)
      : table_(table), rows_are_listed_(rows_are_listed) {}

  void parse(std::string_view text, int line) {
    text_ = text;
    line_ = line;
    counted_ = 0;
    stream_.clear();
    stream_.str(std::string(text));
    Json::sax_parse(stream_, this);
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
    const std::size_t before = byte == 0 ? 0 : byte - 1;
    const std::size_t line_start = text_.substr(0, before).rfind('\n') + 1;
    throw InputError({table_.file, line_at(before), static_cast<int>(byte - line_start)},
                     "this is not valid JSON; a log is one document, or one object to a line");
  }

 private:
  // A later item of a list is no column that anybody would name, and nor is a very long path.
  static constexpr std::size_t most_items = 4;

  struct Open {
    std::size_t length;
    bool is_list;
    std::size_t items = 0;
  };
  struct Known {
    std::size_t column;
    std::size_t last_row = 0;
  };

  int line_at(std::size_t offset) {
    for (; counted_ < std::min(offset, text_.size()); ++counted_)
      line_ += text_[counted_] == '\n' ? 1 : 0;
    return line_;
  }
  void begin_row() {
    const std::size_t list_end = open_.empty() ? 0 : open_.back().length;
    table_.begin_row(line_at(
        static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in))));
    ++rows_begun_;
    row_depth_ = open_.size() + 1;
    row_start_ = path_.size() + 1;
    if (list_end > 2 && list_end <= max_name_size)
      add("(list)", std::string_view(path_).substr(1, list_end - 2));
  }
  void begin_value() {
    if (open_.empty() || !open_.back().is_list) return;
    path_.resize(open_.back().length);
    const std::size_t index = open_.back().items++;
    path_ += index < most_items ? std::to_string(index) : std::string(max_name_size + 1, '-');
  }
  bool open(bool is_list) {
    if (open_.size() == 64) throw InputError({table_.file, line_}, "nesting is deeper than 64");
    if (open_.empty()) path_.clear();
    begin_value();
    const bool is_listed = !open_.empty() && open_.back().is_list;
    if (row_depth_ == 0 && !is_list && is_listed == rows_are_listed_) begin_row();
    path_ += '.';
    open_.push_back({path_.size(), is_list});
    return true;
  }
  bool close() {
    if (open_.size() == row_depth_) row_depth_ = 0;
    open_.pop_back();
    return true;
  }
  bool value(std::string_view text) {
    begin_value();
    if (row_depth_ > 0 && !text.empty() && path_.size() - row_start_ <= max_name_size)
      add(path_.substr(row_start_), text);
    return true;
  }
  void add(const std::string& name, std::string_view text) {
    const auto [entry, is_new] = known_.try_emplace(name, Known{table_.columns.size()});
    if (is_new) table_.columns.push_back(name);
    if (table_.columns.size() > most_log_columns) {
      throw InputError({table_.file, line_},
                       fmt::format("the log has more than {} different keys", most_log_columns));
    }
    if (std::exchange(entry->second.last_row, rows_begun_) == rows_begun_)
      throw InputError({table_.file, line_}, fmt::format("the key '{}' is repeated", name));
    table_.add_cell(entry->second.column, text);
  }

  LogTable& table_;
  bool rows_are_listed_;
  std::string_view text_;
  std::istringstream stream_;  // It tells how far the parser has come.
  int line_ = 0;
  std::size_t counted_ = 0;  // Line ends before this are in `line_`.
  std::map<std::string, Known> known_;
  std::vector<Open> open_;
  std::string path_;  // ".samples.2.pos.x"
  std::size_t rows_begun_ = 0;
  std::size_t row_depth_ = 0;  // 0 outside a row.
  std::size_t row_start_ = 0;  // In `path_`.
};

// A whole object on the first line is a row, unless it is all there is and holds a list of objects.
bool has_object_on_each_line(std::string_view text, int line, const std::string& file) {
  const std::string_view first = take_line(text);
  if (!trimmed(first).starts_with('{') || !nlohmann::json::accept(first)) return false;
  if (text.find('{') != std::string_view::npos) return true;
  LogTable listed;
  listed.file = file;
  JsonRows(listed, true).parse(first, line);
  return listed.row_count() == 0;
}

}  // namespace

void read_json_rows(std::string_view text, int first_line, LogTable& table) {
  const bool is_by_line = has_object_on_each_line(text, first_line, table.file);
  JsonRows rows(table, !is_by_line);
  if (!is_by_line) {
    rows.parse(text, first_line);
    return;
  }
  for (int line = first_line; !text.empty(); ++line) {
    const std::string_view whole = take_line(text);
    const std::string_view content = trimmed(whole);
    if (content.starts_with('{')) {
      rows.parse(whole, line);
    } else if (!content.empty() && !content.starts_with('#')) {
      throw InputError({table.file, line}, "each line must be one JSON object, as the first is");
    }
  }
}

}  // namespace sightline::inline logs
