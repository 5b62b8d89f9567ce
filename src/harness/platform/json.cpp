#include "harness/platform/json.hpp"

#include <utility>

#include "harness/platform/json_text.hpp"
#include "runtime/core/decimal.hpp"

namespace sightline::inline platform {

// The library has no exact numbers, so the digits travel as {"": "1.5"}. No name is empty, and the
// quotes inside a string are escaped, so nothing else is written like that.
Json json_decimal(std::int64_t scaled, int decimals) {
  if (scaled == 0) return 0;
  Json wrapped;
  wrapped[""] = decimal_text(scaled, decimals);
  return wrapped;
}

std::string json_text(const Json& value) {
  constexpr std::string_view opening = R"({"":")";
  constexpr std::string_view closing = R"("})";
  const std::string dumped = value.dump(-1, ' ', false, Json::error_handler_t::replace);
  std::string text;
  std::size_t done = 0;
  for (std::size_t at = 0; (at = dumped.find(opening, done)) != std::string::npos;) {
    const std::size_t digits = at + opening.size();
    const std::size_t end = dumped.find(closing, digits);
    text.append(dumped, done, at - done).append(dumped, digits, end - digits);
    done = end + closing.size();
  }
  return text.append(dumped, done);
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
  if (block_.size() >= block_size) sink_(std::exchange(block_, {}));
}

}  // namespace sightline::inline platform
