#include "harness/platform/json.hpp"

#include <algorithm>
#include <utility>

#include "harness/platform/json_text.hpp"
#include "runtime/core/decimal.hpp"

namespace sightline::inline platform {
namespace {

// The library writes 2 as 2.0, a millionth as 1e-06, and about one double in a thousand with 17
// digits. A double keeps any decimal of 15, so rounding to that many gives back the exact one.
void append_exact(std::string& text, std::string_view number) {
  if (number.size() <= 16 && number.find('e') == std::string_view::npos) {
    text += number.ends_with(".0") ? number.substr(0, number.size() - 2) : number;
  } else if (number.find_first_of(".e") == std::string_view::npos) {
    text += number;
  } else {
    const int decimals = std::clamp(15 - static_cast<int>(number.find_first_of(".e")), 0, 9);
    text += decimal_text(read_decimal(number, decimals)->scaled, decimals);
  }
}

}  // namespace

Json json_decimal(std::int64_t scaled, int decimals) {
  double unit = 1;
  for (int place = 0; place < decimals; ++place) unit *= 10;
  return static_cast<double>(scaled) / unit;
}

std::string json_text(const Json& value) {
  const std::string dumped = value.dump(-1, ' ', false, Json::error_handler_t::replace);
  std::string text;
  text.reserve(dumped.size());
  for (std::size_t at = 0, end = 1; at < dumped.size(); at = end++) {
    if (dumped[at] >= '0' && dumped[at] <= '9') {
      end = std::min(dumped.find_first_of(",]}", at), dumped.size());
      append_exact(text, std::string_view(dumped).substr(at, end - at));
      continue;
    }
    if (dumped[at] == '"') {
      while (dumped[end] != '"') end += dumped[end] == '\\' ? 2 : 1;
      ++end;
    }
    text.append(dumped, at, end - at);
  }
  return text;
}

std::string json_string(std::string_view text) {
  return json_text(Json(text));
}

void JsonStream::add_written(std::string_view object_text) {
  begin_entry();
  write(object_text.substr(1, object_text.rfind('}') - 1));
  position_ = Position::after_entry;
}

void JsonStream::begin_list(std::string_view key) {
  begin_entry();
  write(json_string(key) + ":[");
  position_ = Position::list_start;
}

void JsonStream::written_item(std::string_view text) {
  write(position_ == Position::list_start ? "\n" : ",\n");
  write(text);
  position_ = Position::after_item;
}

void JsonStream::finish() {
  if (position_ == Position::start) write("{");
  if (position_ >= Position::list_start) write("]");
  sink_(std::exchange(block_, {}) + "}\n");
}

void JsonStream::begin_entry() {
  if (position_ >= Position::list_start) write("]");
  write(position_ == Position::start ? "{" : ",\n");
}

void JsonStream::write(std::string_view text) {
  constexpr std::size_t block_size = std::size_t{1} << 16;
  block_ += text;
  if (block_.size() < block_size) return;
  sink_(block_);
  block_.clear();
}

}  // namespace sightline::inline platform
