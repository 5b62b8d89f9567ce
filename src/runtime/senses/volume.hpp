// Boxes of air that change what is seen or heard.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "runtime/core/point.hpp"
#include "runtime/core/words.hpp"

namespace sightline::inline senses {

enum class VolumeKind : std::uint8_t { light, smoke, hiding, door };
constexpr auto words_of(VolumeKind) {
  return std::array<std::string_view, 4>{"light", "smoke", "hiding", "door"};
}

struct Volume {
  VolumeKind kind = VolumeKind::light;
  Point min;
  Point max;
  std::string layer;
  Billionths factor{billion};  // The light in it, or what a door leaves of a noise.
  Micrometres reveal;          // Smoke and hiding conceal only from further away.
  std::string name;            // For explanations alone.

  bool contains(Point at) const {
    return at.x >= min.x && at.x <= max.x && at.y >= min.y && at.y <= max.y && at.z >= min.z &&
           at.z <= max.z;
  }
  // Whether any point of the segment is in the box or on it.
  bool touches(Point from, Point to) const;
};

}  // namespace sightline::inline senses
