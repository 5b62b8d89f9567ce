// How far a game that computes in 32-bit floats may be from the model's exact measurements.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "runtime/core/point.hpp"
#include "runtime/core/trigonometry.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline game {

// Of a length between these points: a few steps of a float as large as their largest coordinate.
inline Micrometres length_error(Point a, Point b) {
  const std::int64_t largest = std::max(
      {std::abs(a.x), std::abs(a.y), std::abs(a.z), std::abs(b.x), std::abs(b.y), std::abs(b.z)});
  return {(largest >> 22) + 1};
}

// From a sight's apex to a point, in the XZ plane. A sight with a `vertical_fov` takes its angle
// there, which straight above the apex is all error.
inline Millimetres level_distance(const SightPolicy& sight, const Pose& pose, Point point) {
  const Point level = turn(rotation(to_nanodegrees(pose.pitch)), sight.apex_behind, {});
  const Point apex =
      pose.feet - turn(rotation(to_nanodegrees(pose.facing + pose.head)), {level.x}, {});
  return distance(apex, {point.x, apex.y, point.z});
}

// Of an angle to a point this far away. A cosine, from which engines take it, is flat near 0 and
// 180 degrees: there 2^-22 is worth 0.04 degree, and at x degrees from them 0.0012 / x.
inline Nanodegrees angle_error(Millidegrees angle, Millimetres away, Micrometres length_error) {
  constexpr std::int64_t nanodegrees_per_milliradian = 57'295'780;
  const std::int64_t from_flat =
      std::max<std::int64_t>(30, std::min(angle.count, std::abs(180'000 - angle.count)));
  return {1200 * million / from_flat +
          length_error.count * nanodegrees_per_milliradian / std::max<std::int64_t>(1, away.count)};
}

}  // namespace sightline::inline game
