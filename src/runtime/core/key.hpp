// The description of one key of a file. Readers, writers and documents all work from these.
#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "runtime/core/units.hpp"

namespace sightline::inline core {

// The values that a number may take, both ends included, counted in its type's unit.
struct Limits {
  std::int64_t min = 0;
  std::int64_t max = 0;
  std::string_view word;  // "never" or "instant", if that may stand for the number.

  constexpr Limits above_zero() const { return {1, max, word}; }
  constexpr Limits or_word(std::string_view other) const { return {min, max, other}; }
};

inline constexpr Limits any_length{0, 4 * max_coordinate.count};  // Past any two points' distance.
inline constexpr Limits any_coordinate{-max_coordinate.count, max_coordinate.count};
inline constexpr Limits any_span{0, max_time.count};
inline constexpr Limits any_count{1, million};

struct Key {
  std::string_view name;
  std::string_view help;
  Limits limits;
  bool required = false;
  std::string_view same_as;  // The key whose value is this one's default.
  // What a game must support once the key leaves its default. Until then a job omits the key.
  std::string_view feature;
  std::string_view not_below;  // Keys of the same struct that bound this one.
  std::string_view not_above;

  constexpr Key of_feature(std::string_view its) const { return with(&Key::feature, its); }
  constexpr Key at_least(std::string_view key) const { return with(&Key::not_below, key); }
  constexpr Key at_most(std::string_view key) const { return with(&Key::not_above, key); }

 private:
  constexpr Key with(std::string_view Key::* member, std::string_view value) const {
    Key changed = *this;
    changed.*member = value;
    return changed;
  }
};

// A struct is described by an overload of visit_keys(value, visit), which calls
//   visit(key, member), or, for a key with same_as, visit(key, member, that key's member).
// This concept lets one overload serve const and mutable values.
template <class Value, class Described>
concept Is = std::same_as<std::remove_const_t<Value>, Described>;

// Null unless the struct has a key of this name and type.
template <class Member>
const Member* find_member(const auto& value, std::string_view name) {
  const Member* found = nullptr;
  visit_keys(value, [&]<class Other>(const Key& key, const Other& member, const auto&...) {
    if constexpr (std::same_as<Member, Other>) {
      if (key.name == name) found = &member;
    }
  });
  return found;
}

// Whether a key of this feature, or with none named of any feature, has left its default.
template <class Value>
bool uses_feature(const Value& value, std::string_view feature = {}) {
  const Value defaults{};
  bool used = false;
  visit_keys(value, [&]<class Member>(const Key& key, const Member& member, const auto&...) {
    if (key.feature.empty() || (!feature.empty() && key.feature != feature)) return;
    used = used || member != *find_member<Member>(defaults, key.name);
  });
  return used;
}

}  // namespace sightline::inline core
