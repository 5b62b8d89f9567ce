#include "harness/commands/certify/generator/cone.hpp"

#include <cstdlib>

#include "runtime/core/trigonometry.hpp"

namespace sightline::inline cmd_certify {
namespace {

constexpr std::int64_t right_angle = 90'000;

Direction looking(Millidegrees facing, Millidegrees pitch) {
  return view_direction(rotation(to_nanodegrees(facing)), rotation(to_nanodegrees(pitch)));
}

Millidegrees half_width(const SightPolicy& sight, Nanodegrees fov, Micrometres distance) {
  const Int128 width = Int128{fov.count} * read_curve(sight.fov_by_distance, distance.count).count;
  return {static_cast<std::int64_t>(width / billion / million / 2)};
}

}  // namespace

std::optional<Millidegrees> Gaze::angle_of(Point offset) const {
  const Millidegrees half = half_width(sight, fov, to_micrometres(distance({}, offset)));
  const Direction view = looking(facing, pitch);
  const auto behind = [&](std::int64_t part) {
    return static_cast<std::int64_t>(
        divide_nearest<Int128>(Int128{-sight.apex_behind.count} * part, unit_one));
  };
  const Point way = offset - Point{behind(view.x), behind(view.y), behind(view.z)};
  const bool is_round = sight.vertical_fov == round_cone;
  const Millidegrees angle =
      is_round ? angle_between(view, way) : angle_between(looking(facing, {}), {way.x, 0, way.z});
  if (angle > half) return std::nullopt;
  if (is_round || way == Point{}) return angle;
  const std::int64_t elevation = right_angle - angle_between({0, unit_one, 0}, way).count;
  const std::int64_t apart = std::abs(elevation - pitch.count) % (4 * right_angle);
  const Millidegrees vertical{apart > 2 * right_angle ? 4 * right_angle - apart : apart};
  return to_nanodegrees(vertical) * 2 <= sight.vertical_fov ? std::optional(angle) : std::nullopt;
}

Millidegrees side_of(const SightPolicy& sight, Nanodegrees fov, Micrometres distance) {
  if (sight.apex_behind.count == 0) return half_width(sight, fov, distance);
  return {last_to_pass(2 * right_angle, [&](std::int64_t bearing) {
    return Gaze{sight, fov}.angle_of(turn(rotation(to_nanodegrees({bearing})), distance, {}));
  })};
}

Micrometres range_along(const SightPolicy& sight, Micrometres range, Millidegrees bearing) {
  if (sight.range_offset().count == 0) return range;
  if (range <= sight.range_offset()) return {};
  const Point eye = turn(rotation(to_nanodegrees(bearing)), sight.range_offset(), {});
  return {square_root(Int128{range.count} * range.count - Int128{eye.z} * eye.z) - eye.x};
}

Millidegrees corner_of(const SightPolicy& sight, Nanodegrees fov, Micrometres range) {
  if (sight.range_offset().count == 0) return side_of(sight, fov, range);
  return {last_to_pass(2 * right_angle, [&](std::int64_t bearing) {
    const Micrometres distance = range_along(sight, range, {bearing});
    return Gaze{sight, fov}.angle_of(turn(rotation(to_nanodegrees({bearing})), distance, {}));
  })};
}

Millidegrees top_of(const SightPolicy& sight, Micrometres distance, Millidegrees pitch,
                    std::int64_t up) {
  if (sight.vertical_fov == round_cone) return side_of(sight, sight.fov, distance);
  // Past straight up or down, a point would be behind.
  return {last_to_pass(right_angle - pitch.count * up, [&](std::int64_t rise) {
    const Point way = turn(rotation(to_nanodegrees(pitch + Millidegrees{rise * up})), distance, {});
    return Gaze{sight, sight.fov, {}, pitch}.angle_of({way.x, way.z, 0});
  })};
}

}  // namespace sightline::inline cmd_certify
