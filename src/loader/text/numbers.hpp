// Numbers with units, as files and flags write them, and vectors as engines print them.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/core/key.hpp"
#include "runtime/core/space.hpp"

namespace sightline::inline loader {

struct Measure {
  struct Suffix {
    std::string_view text;
    int decimals = 0;  // Of the stored count, in this unit.
    std::int64_t per =
        1;  // What a number with those decimals is divided by: the pixels in a metre.
  };

  std::string_view name;
  std::array<Suffix, 3> suffixes;  // A bare number is in the first.
  std::string_view example;
  bool rounds = true;  // Further digits are rounded off, and not refused.

  // The count as a bare number, times 10 to the first suffix's decimals.
  constexpr std::int64_t bare(std::int64_t count) const {
    return count == never.count ? count : count * suffixes[0].per;
  }
};

constexpr Measure measure_of(Micrometres) {
  return {"a length", {{{"m", 6}, {"cm", 4}}}, "1.5, 1.5m or 150cm"};
}
constexpr Measure measure_of(MicrometresPerSecond) {
  return {"a speed", {{{"m/s", 6}, {"cm/s", 4}}}, "1.5, 1.5m/s or 150cm/s"};
}
constexpr Measure measure_of(Nanoseconds) {
  return {"a time", {{{"s", 9}, {"ms", 6}}}, "1.5, 1.5s or 1500ms"};
}
constexpr Measure measure_of(Nanodegrees) {
  return {"an angle", {{{"deg", 9}}}, "22.5 or 22.5deg"};
}
constexpr Measure measure_of(Millidegrees) {
  return {"an angle", {{{"deg", 3}}}, "22.5 or 22.5deg"};
}
constexpr Measure measure_of(Billionths) {
  return {"a plain number", {{{"", 9}}}, "0.5"};
}
constexpr Measure measure_of(Millipoints) {
  return {"a meter value of at most three decimals", {{{"", 3}}}, "12.5", false};
}
constexpr Measure measure_of(std::int64_t) {
  return {"a whole number", {{{"", 0}}}, "3", false};
}

// The measure whose bare numbers are in the space's unit.
constexpr Measure in_space(Measure measure, Space space) {
  const Measure::Suffix in_metres = measure.suffixes[0];
  const Measure::Suffix in_centimetres = measure.suffixes[1];
  if (!in_centimetres.text.starts_with("cm")) return measure;
  const bool is_length = in_centimetres.text == "cm";
  if (counts_pixels(space)) {
    measure.example = is_length ? "48, 48px or 1.5m" : "48, 48px/s or 1.5m/s";
    measure.suffixes = {
        {{is_length ? "px" : "px/s", 6, space.units_per_metre}, in_metres, in_centimetres}};
  } else if (space == Space::unreal) {
    measure.example = is_length ? "150, 150cm or 1.5m" : "150, 150cm/s or 1.5m/s";
    measure.suffixes = {{in_centimetres, in_metres}};
  }
  return measure;
}

// The count in the measure's stored unit, or that of `never` for the limits' word.
// Throws an InputError without a place.
std::int64_t parse_number(std::string_view text, const Measure& measure, const Limits& limits);

template <class Value>
Value parse_number(std::string_view text, const Limits& limits, Space space = Space::sightline) {
  return Value{parse_number(text, in_space(measure_of(Value{}), space), limits)};
}

// Throws an InputError without a place.
Space parse_space(std::string_view text);

// Text that parse_number reads back: "1.5m", "never".
std::string number_text(std::int64_t count, const Measure& measure, const Limits& limits = {});

struct VectorPart {
  std::string_view name;    // "x" to "w"; "pitch", "yaw" or "roll"; or else "0" to "3".
  std::string_view number;  // Made of a number's characters, but not yet read.
};

// The two to four parts of "(1, 2, 3)", "Vector3(1,2,3)", "Vector2(1,2)", "X=1 Y=2 Z=3",
// "(X=1,Y=2,Z=3)" or "P=0 Y=90 R=0". Empty for any other text.
std::vector<VectorPart> unpack_vector(std::string_view text);

}  // namespace sightline::inline loader
