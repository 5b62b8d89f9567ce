#include "harness/trace/json_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "loader/text/suggestion.hpp"

namespace sightline::inline trace {

using nlohmann::json;

JsonLine::JsonLine(std::string_view text, Place place) : place_(std::move(place)) {
  try {
    object_ = std::make_shared<json>(json::parse(text));
  } catch (const json::parse_error& error) {
    place_.column = static_cast<int>(error.byte);
    fail("this is not valid JSON");
  } catch (const json::exception&) {
    fail("a number is too large");
  }
  if (!object_->is_object()) fail("each line must be a JSON object");
}

bool JsonLine::has(std::string_view key) const {
  return object_->contains(key);
}

const json& JsonLine::take(std::string_view key) {
  const auto found = object_->find(key);
  if (found == object_->end()) fail(fmt::format("the key '{}' is missing", key));
  taken_.push_back(found.key());
  return *found;
}

bool JsonLine::take_null(std::string_view key) {
  return take(key).is_null();
}

std::string JsonLine::text(std::string_view key) {
  const json& value = take(key);
  if (!value.is_string() || value.get_ref<const std::string&>().empty()) fail_as_not(key, "a name");
  return value.get<std::string>();
}

bool JsonLine::boolean(std::string_view key) {
  const json& value = take(key);
  if (!value.is_boolean()) fail_as_not(key, "true or false");
  return value.get<bool>();
}

std::int64_t JsonLine::whole(std::string_view key, const Limits& limits) {
  const json& value = take(key);
  // Many languages write every number as a float.
  const bool is_whole = value.is_number() && std::floor(value.get<double>()) == value.get<double>();
  if (!is_whole || value < limits.min || value > limits.max) {
    fail_as_not(key, fmt::format("a whole number from {} to {}", limits.min, limits.max));
  }
  return value.get<std::int64_t>();
}

std::int64_t JsonLine::thousandths(std::string_view key) {
  return thousandths(key, take(key));
}

std::int64_t JsonLine::thousandths(std::string_view key, const json& value) const {
  if (!value.is_number() || std::abs(value.get<double>()) > 1e9)
    fail_as_not(key, "a number below 1e9");
  return std::llround(value.get<double>() * 1000);
}

Billionths JsonLine::factor(std::string_view key) {
  const json& value = take(key);
  if (!value.is_number() || value < 0 || value > 9 * billion)
    fail_as_not(key, "a number from 0 to 9e9");
  return {std::llround(value.get<double>() * billion)};
}

Nanoseconds JsonLine::time(std::string_view key) {
  const json& value = take(key);
  if (!value.is_number() || value < 0 || value > million)
    fail_as_not(key, "seconds, from 0 to 1e6");
  return {std::llround(value.get<double>() * billion)};
}

Point JsonLine::position(std::string_view key) {
  const json& value = take(key);
  if (!value.is_array() || value.size() != 3) fail_as_not(key, "[x, y, z]");
  const auto part = [&](std::size_t index) { return thousandths(key, value[index]) * thousand; };
  return {part(0), part(1), part(2)};
}

JsonLine JsonLine::object(std::string_view key) {
  const json& value = take(key);
  if (!value.is_object()) fail_as_not(key, "an object");
  return {std::shared_ptr<const json>(object_, &value), place_};
}

std::size_t JsonLine::choice(std::string_view key, std::span<const std::string_view> words) {
  return index_of(key, text(key), words);
}

std::vector<std::size_t> JsonLine::choices(std::string_view key,
                                           std::span<const std::string_view> words) {
  const json& list = take(key);
  if (!list.is_array()) fail_as_not(key, "a list of words");
  std::vector<std::size_t> indices;
  for (const json& item : list) {
    if (!item.is_string()) fail_as_not(key, "a list of words");
    indices.push_back(index_of(key, item.get<std::string>(), words));
  }
  return indices;
}

std::size_t JsonLine::index_of(std::string_view key, const std::string& value,
                               std::span<const std::string_view> words) const {
  const auto found = std::find(words.begin(), words.end(), value);
  if (found == words.end()) fail(fmt::format("{}: {}", key, unknown_name("value", value, words)));
  return static_cast<std::size_t>(found - words.begin());
}

void JsonLine::finish() const {
  for (auto entry = object_->begin(); entry != object_->end(); ++entry) {
    if (std::find(taken_.begin(), taken_.end(), entry.key()) != taken_.end()) continue;
    fail(fmt::format("the key '{}' does not belong on this line", entry.key()));
  }
}

void JsonLine::fail_as_not(std::string_view key, std::string_view wanted) const {
  fail(fmt::format("{}: expected {}", key, wanted));
}

}  // namespace sightline::inline trace
