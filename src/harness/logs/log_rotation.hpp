// Quaternions and directions as a facing and a pitch. In integers, since they decide a trace.
#pragma once

#include <array>
#include <optional>

#include "runtime/core/space.hpp"
#include "runtime/core/units.hpp"

namespace sightline::inline logs {

// In the parts of both, this stands for 1.
inline constexpr std::int64_t rotation_part_one = 100 * million;
inline constexpr int rotation_part_decimals = 8;

// Where x, y, z, w turn the space's forward axis, in our axes. Empty unless their length is 1,
// within what two decimals can hold.
std::optional<Point> quaternion_direction(const std::array<std::int64_t, 4>& parts, Space space);

// Empty for a direction that is straight up or down, or has no length.
std::optional<Millidegrees> direction_facing(Point direction);
// Empty for one that has no length.
std::optional<Millidegrees> direction_pitch(Point direction);

}  // namespace sightline::inline logs
