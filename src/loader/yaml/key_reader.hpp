// Reads any struct that visit_keys describes. Overloads of read_value say how each type is written.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loader/yaml/field.hpp"
#include "runtime/core/key.hpp"

namespace sightline::inline loader {

template <class Value>
concept Described = requires(Value& value) { visit_keys(value, [](auto&&...) {}); };

template <Described Value>
std::vector<std::string_view> key_names(const Value& value) {
  std::vector<std::string_view> names;
  visit_keys(value, [&](const Key& key, const auto&...) { names.push_back(key.name); });
  return names;
}

template <class Unit>
void read_value(const Field& field, const Limits& limits, Quantity<Unit>& value) {
  value = field.number<Quantity<Unit>>(limits);
}

inline void read_value(const Field& field, const Limits& limits, std::int64_t& value) {
  value = field.number<std::int64_t>(limits);
}

inline void read_value(const Field& field, const Limits& /*limits*/, bool& value) {
  value = field.boolean();
}

inline void read_value(const Field& field, const Limits& /*limits*/, std::string& value) {
  value = field.name();
}

template <Worded Enum>
void read_value(const Field& field, const Limits& /*limits*/, Enum& value) {
  value = field.choice<Enum>();
}

template <class Value>
void read_value(const Field& field, const Limits& limits, std::optional<Value>& value) {
  read_value(field, limits, value.emplace());
}

template <class Value>
void read_value(const Field& field, const Limits& limits, std::vector<Value>& values) {
  constexpr std::size_t longest_list = 1000;
  values.clear();
  for (const Field& item : field.items(longest_list))
    read_value(item, limits, values.emplace_back());
}

template <class Member>
void read_key(const Field& field, const Key& key, Member& member, const auto&... same_as) {
  ((member = same_as), ...);
  const std::optional<Field> entry = key.required ? field.require(key.name) : field.find(key.name);
  if (entry) read_value(*entry, key.limits, member);
}

// Keys that are left out keep their value. Keys that the struct lacks are the caller's to refuse.
template <Described Value>
void read_known_keys(const Field& field, Value& value) {
  visit_keys(value, [&](const Key& key, auto& member, const auto&... same_as) {
    read_key(field, key, member, same_as...);
  });
}

template <Described Value>
void read_keys(const Field& field, Value& value) {
  field.allow_keys(key_names(value));
  read_known_keys(field, value);
}

template <Described Value>
void read_value(const Field& field, const Limits& /*limits*/, Value& value) {
  read_keys(field, value);
}

}  // namespace sightline::inline loader
