#include "harness/logs/cut_end.hpp"

#include <utf8.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "loader/text/text_encoding.hpp"

namespace sightline::inline logs {
namespace {

// "Ale", where earlier lines end with "Alert" and none with "Ale". It begins with its separator.
bool is_cut_cell(const std::string& cell, std::string_view earlier) {
  if (cell.size() == 1 || cell.back() == '-') return cell.size() > 1;
  const bool is_number = cell.find_first_not_of("0123456789.-", 1) == std::string::npos;
  return !is_number && earlier.find(cell + '\n') == std::string_view::npos &&
         earlier.find(cell) != std::string_view::npos;
}

bool is_cut_row(std::string_view line, std::string_view before, std::string_view earlier) {
  const auto uses = [&](char mark) { return std::ranges::count(before, mark); };
  const char separator = std::ranges::max({';', '\t', '|', ','}, {}, [&](char mark) {
    // A comma may also mark decimals.
    return mark == ',' ? uses(mark) : 2 * uses(mark);
  });
  if (uses(separator) == 0) return false;
  return std::ranges::count(line, separator) < uses(separator) ||
         std::ranges::count(line, '"') % 2 != 0 ||
         is_cut_cell(std::string(line.substr(line.rfind(separator))), earlier);
}

}  // namespace

void drop_cut_character(std::string& bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    bytes.resize(bytes.size() / 2 * 2);
    while (bytes.ends_with(std::string_view("\0\0", 2))) bytes.resize(bytes.size() - 2);
    return;
  }
  bytes.resize(bytes.find_last_not_of('\0') + 1);
  const auto last_line = bytes.begin() + static_cast<std::ptrdiff_t>(bytes.rfind('\n') + 1);
  const auto invalid = utf8::find_invalid(last_line, bytes.end());
  if (bytes.end() - invalid < 4) bytes.erase(invalid, bytes.end());
}

std::string_view without_cut_line(std::string_view text) {
  const std::string_view earlier = text.substr(0, text.rfind('\n') + 1);
  const std::string_view line = trimmed(text.substr(earlier.size()));
  if (earlier.empty() || line.empty()) return text;
  std::string_view before = earlier.substr(0, earlier.find_last_not_of('\n') + 1);
  before = trimmed(before.substr(before.rfind('\n') + 1));
  const bool is_json = before.starts_with('{') && before.ends_with('}');
  const bool is_cut = is_json ? line.starts_with('{') && !nlohmann::json::accept(line)
                              : !line.ends_with('}') && !line.ends_with(']') &&
                                    is_cut_row(text.substr(earlier.size()), before, earlier);
  return is_cut ? earlier : text;
}

}  // namespace sightline::inline logs
