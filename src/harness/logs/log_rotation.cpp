#include "harness/logs/log_rotation.hpp"

#include <algorithm>
#include <cstdlib>

#include "runtime/core/trigonometry.hpp"

namespace sightline::inline logs {

std::optional<Point> quaternion_direction(const std::array<std::int64_t, 4>& parts, Space space) {
  constexpr std::int64_t one = rotation_part_one * rotation_part_one;
  if (std::ranges::any_of(parts, [](auto part) { return std::abs(part) > 2 * rotation_part_one; }))
    return std::nullopt;
  const auto [x, y, z, w] = parts;
  if (std::abs(x * x + y * y + z * z + w * w - one) > one / 20) return std::nullopt;

  // The engines share this algebra, whatever their handedness.
  const Point x_axis{w * w + x * x - y * y - z * z, 2 * (x * y + w * z), 2 * (x * z - w * y)};
  const Point y_axis{2 * (x * y - w * z), w * w - x * x + y * y - z * z, 2 * (y * z + w * x)};
  const Point z_axis{2 * (x * z + w * y), 2 * (y * z - w * x), w * w - x * x - y * y + z * z};
  switch (space.axes) {
    case Space::unity:
      return from_space(z_axis, space);
    case Space::godot:
      return from_space(Point{} - z_axis, space);
    case Space::blender:
      return from_space(y_axis, space);
    default:
      return from_space(x_axis, space);
  }
}

std::optional<Millidegrees> direction_facing(Point direction) {
  // Nearer to the vertical than this, the rounding of a log's numbers would decide.
  const std::int64_t level = std::max(std::abs(direction.x), std::abs(direction.z));
  if (level <= std::abs(direction.y) / thousand) return std::nullopt;
  const Millidegrees angle = angle_between({unit_one, 0, 0}, {direction.x, 0, direction.z});
  return direction.z < 0 ? -angle : angle;
}

std::optional<Millidegrees> direction_pitch(Point direction) {
  if (direction == Point{}) return std::nullopt;
  return Millidegrees{90 * thousand} - angle_between({0, unit_one, 0}, direction);
}

}  // namespace sightline::inline logs
