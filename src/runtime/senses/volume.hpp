// Boxes of air that change what is seen or heard.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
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
  // Of thin smoke: the share of a sight's gain that each metre takes. Other smoke hides all.
  std::optional<Billionths> density;
  bool see_out = false;      // It hides nothing from an eye that is in it.
  bool stops_touch = false;  // Of a hiding place.

  bool contains(Point at) const {
    return at.x >= min.x && at.x <= max.x && at.y >= min.y && at.y <= max.y && at.z >= min.z &&
           at.z <= max.z;
  }
  // Whether any point of the segment is in the box or on it.
  bool touches(Point from, Point to) const;
  // The measured length of the part that is.
  Millimetres depth_along(Point from, Point to) const;

  // Whether each of the last three members is one that its kind has, or is unset.
  bool options_fit_kind() const {
    const bool is_smoke = kind == VolumeKind::smoke;
    const bool is_hiding = kind == VolumeKind::hiding;
    return (is_smoke || !density) && (is_hiding || !stops_touch) &&
           (is_smoke || is_hiding || !see_out);
  }

  // The share of a gain that so much of this thin smoke takes, which may be above 1.
  Billionths loss_over(Millimetres depth) const {
    return {scale_nearest(density->count, depth.count, thousand)};
  }
  bool spares(Point eye) const { return see_out && contains(eye); }
  // Of smoke or a hiding place: whether it bears on this line of sight.
  bool covers(Point eye, Point at) const {
    return touches(kind == VolumeKind::hiding ? at : eye, at) && !within(eye, at, reveal) &&
           !spares(eye);
  }
};

}  // namespace sightline::inline senses
