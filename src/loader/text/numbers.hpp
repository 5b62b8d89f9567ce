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
  };

  std::string_view name;
  std::array<Suffix, 2> suffixes;  // A bare number is in the first.
  std::string_view example;
  bool rounds = true;  // Further digits are rounded off, and not refused.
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
  if (counts_centimetres(space) && measure.suffixes[1].text.starts_with("cm")) {
    measure.example =
        measure.suffixes[1].text == "cm" ? "150, 150cm or 1.5m" : "150, 150cm/s or 1.5m/s";
    measure.suffixes = {measure.suffixes[1], measure.suffixes[0]};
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

// Text that parse_number reads back: "1.5m", "never".
std::string number_text(std::int64_t count, const Measure& measure, const Limits& limits = {});

struct VectorPart {
  std::string_view name;    // "x" to "w"; "pitch", "yaw" or "roll"; or else "0" to "3".
  std::string_view number;  // Made of a number's characters, but not yet read.
};

// The two to four parts of "(1, 2, 3)", "Vector3(1,2,3)", "X=1 Y=2 Z=3", "(X=1,Y=2,Z=3)" or
// "P=0 Y=90 R=0". Empty for any other text.
std::vector<VectorPart> unpack_vector(std::string_view text);

}  // namespace sightline::inline loader
