// The coordinates of game editors. Files may be written in them and messages answer in them; all
// else, traces included, is in Sightline's own.
#pragma once

#include <array>
#include <string>

#include "runtime/core/point.hpp"
#include "runtime/core/words.hpp"

namespace sightline::inline core {

enum class Space : std::uint8_t { sightline, unreal, unity, godot, blender };
constexpr auto words_of(Space) {
  return std::array<std::string_view, 5>{"sightline", "unreal", "unity", "godot", "blender"};
}

constexpr bool is_z_up(Space space) {
  return space == Space::unreal || space == Space::blender;
}
constexpr bool counts_centimetres(Space space) {
  return space == Space::unreal;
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
  return space == Space::godot || space == Space::blender ? -turn : turn;
}

// The space's pitch as ours, which is positive upwards, or back.
constexpr Millidegrees convert_pitch(Millidegrees pitch, Space space) {
  return space == Space::unity ? -pitch : pitch;
}

// For messages, to the millimetre: "[1.500, 0.000, -2.000]" or "[150.0, -200.0, 0.0]".
std::string point_text(Point point, Space space);
// "1.500 m" or "150.0 cm".
std::string length_text(Micrometres length, Space space);
// "1.500 m/s" or "150.0 cm/s".
std::string speed_text(MicrometresPerSecond speed, Space space);

}  // namespace sightline::inline core
