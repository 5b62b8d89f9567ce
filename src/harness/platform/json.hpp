// JSON values to write. The library's header is slow to compile, so few headers include this one.
#pragma once

#include <cstdint>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace sightline::inline platform {

using Json = nlohmann::ordered_json;

// scaled / 10^decimals, which json_text writes exactly: up to 15 digits, 9 of them decimals.
Json json_decimal(std::int64_t scaled, int decimals);

// On one line. Bytes that are not UTF-8, as in a file's name, are replaced.
std::string json_text(const Json& value);

inline Json json_or_null(std::string_view text) {
  return text.empty() ? Json() : Json(text);
}

template <class Items, class JsonOf = std::identity>
Json json_array(const Items& items, const JsonOf& json_of = {}) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(Json(std::invoke(json_of, item)));
  return array;
}

// One object that is too large to hold as values. It goes to the sink in blocks.
class JsonStream {
 public:
  using Sink = std::function<void(std::string_view)>;

  explicit JsonStream(Sink sink) : sink_(std::move(sink)) {}

  // Adds the entries of an object that has some.
  void add(const Json& object) { add_written(json_text(object)); }
  void add_written(std::string_view object_text);

  // The list ends at the next entry. Each item gets a line.
  void begin_list(std::string_view key);
  void item(const Json& value) { written_item(json_text(value)); }
  void written_item(std::string_view text);

  void finish();

 private:
  enum class Position : std::uint8_t { start, after_entry, list_start, after_item };

  void begin_entry();
  void write(std::string_view text);

  Sink sink_;
  std::string block_;
  Position position_ = Position::start;
};

}  // namespace sightline::inline platform
