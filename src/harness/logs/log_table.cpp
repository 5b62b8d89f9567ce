#include "harness/logs/log_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "loader/text/numbers.hpp"

namespace sightline::inline logs {

std::string_view LogTable::cell(std::size_t row, std::size_t column) const {
  const std::size_t end = row + 1 < rows_.size() ? rows_[row + 1].first_cell : cells_.size();
  for (std::size_t index = rows_[row].first_cell; index < end; ++index) {
    if (cells_[index].column != column) continue;
    const std::size_t start = index == 0 ? 0 : cells_[index - 1].end;
    return std::string_view(text_).substr(start, cells_[index].end - start);
  }
  return {};
}

void LogTable::add_cell(std::size_t column, std::string_view text) {
  if (const int line = std::exchange(next_row_line_, 0))
    rows_.push_back({line, static_cast<std::uint32_t>(cells_.size())});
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

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

}  // namespace sightline::inline logs
