// The coordinates of game editors. Files may be written in them and messages answer in them; all
// else, traces included, is in Sightline's own.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "runtime/core/point.hpp"
#include "runtime/core/words.hpp"

namespace sightline::inline core {

struct Space {
  // Both kinds of pixels are seen from above: x is the screen's right, and z the height.
  enum Axes : std::uint8_t { sightline, unreal, unity, godot, blender, pixels, pixels_y_up };

  // Not explicit, so that Space::godot is a space.
  constexpr Space(Axes of = sightline) : Space(of, of == unreal ? 100 : 1) {}
  constexpr Space(Axes of, std::int32_t scale) : axes(of), units_per_metre(scale) {}

  friend constexpr bool operator==(Space, Space) = default;

  Axes axes;
  std::int32_t units_per_metre;
};

// In the order of their axes.
inline constexpr std::array<std::string_view, 5> engine_spaces{"sightline", "unreal", "unity",
                                                               "godot", "blender"};
inline constexpr std::int32_t most_pixels_per_metre = 1000;

// "godot", "32px/m" or "32px/m y-up".
std::string word(Space space);
std::optional<Space> space_from_word(std::string_view text);

constexpr bool counts_pixels(Space space) {
  return space.axes >= Space::pixels;
}
constexpr bool is_z_up(Space space) {
  return space == Space::unreal || space == Space::blender || counts_pixels(space);
}
constexpr std::string_view length_unit(Space space) {
  if (counts_pixels(space)) return "px";
  return space == Space::unreal ? "cm" : "m";
}

// Exactly, in millionths of the space's unit.
constexpr std::int64_t in_units(Micrometres length, Space space) {
  return length.count * space.units_per_metre;
}

// Between the space's axes and ours, as the editor's glTF export maps them. Both are micrometres.
Point from_space(Point written, Space space);
Point to_space(Point point, Space space);

// Between the space's yaw and our facing.
Millidegrees facing_from_yaw(Millidegrees yaw, Space space);
Millidegrees yaw_from_facing(Millidegrees facing, Space space);

// A change of yaw as a turn to the right, or back.
template <class Angle>
constexpr Angle convert_turn(Angle turn, Space space) {
  const bool turns_left =
      space == Space::godot || space == Space::blender || space.axes == Space::pixels_y_up;
  return turns_left ? -turn : turn;
}

// The space's pitch as ours, which is positive upwards, or back.
constexpr Millidegrees convert_pitch(Millidegrees pitch, Space space) {
  return space == Space::unity ? -pitch : pitch;
}

// For messages: "[1.500, 0.000, -2.000]", "[150.0, -200.0, 0.0]" or, in pixels, "[48.0, -64.0]".
std::string point_text(Point point, Space space);
// "1.500 m", "150.0 cm" or "48.0 px".
std::string length_text(Micrometres length, Space space);
// "1.500 m/s" or "150.0 cm/s".
std::string speed_text(MicrometresPerSecond speed, Space space);

}  // namespace sightline::inline core
