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

  constexpr Key of_feature(std::string_view its_feature) const {
    return {name, help, limits, required, same_as, its_feature};
  }
};

// A struct is described by an overload of visit_keys(value, visit), which calls
//   visit(key, member), or, for a key with same_as, visit(key, member, that key's member).
// This concept lets one overload serve const and mutable values.
template <class Value, class Described>
concept Is = std::same_as<std::remove_const_t<Value>, Described>;

}  // namespace sightline::inline core
