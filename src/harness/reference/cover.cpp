// Bodies, hiding places and smoke.
#include <algorithm>

#include "harness/reference/reference.hpp"
#include "harness/reference/rounding.hpp"

namespace sightline::inline reference {

bool Reference::is_behind_a_body(const Pair& pair, const Sight& sight, Point point) {
  const std::vector<Attitude>& blocked_by = sight.policy->blocked_by;
  for (ActorId other = 0; !blocked_by.empty() && other < actors.size(); ++other) {
    if (other != pair.observer && other != pair.target && actors[other].present &&
        spec(other).kind == ActorKind::character &&
        std::ranges::count(blocked_by, attitude(pair.observer, other)) > 0 &&
        body_blocks(other, eye(pair.observer), point)) {
      return true;
    }
  }
  return false;
}

bool Reference::body_blocks(ActorId actor, Point from, Point to) {
  const auto flat = [](Point point) { return Point{point.x, 0, point.z}; };
  const Micrometres radius = spec(actor).body.radius;
  const auto is_in_radius = [&](Point point) {
    return is_within(Use::sight, measure(Use::sight, flat(feet(actor)), flat(point)), radius);
  };
  const Int128 whole = squared_length(flat(to - from));
  if (radius.count == 0 || whole == 0 || is_in_radius(from) || is_in_radius(to)) return false;
  // By the law of cosines, the nearest point lies gone / (2 x whole) of the way along.
  const Int128 gone = std::clamp<Int128>(
      whole + squared_length(flat(feet(actor) - from)) - squared_length(flat(feet(actor) - to)), 0,
      whole * 2);
  Point nearest = from;
  for (const auto axis : {&Point::x, &Point::y, &Point::z})
    nearest.*axis += rounded_ratio(gone * (to.*axis - from.*axis), whole * 2);
  return is_in_radius(nearest) && nearest.y >= feet(actor).y && nearest.y <= eye(actor).y + 100'000;
}

bool Reference::sees_out_of(const Volume& volume, ActorId observer) {
  return volume.see_out && touches(volume, eye(observer), eye(observer));
}

std::optional<Why> Reference::concealment(const Pair& pair, const Sight& sight, PointTest& test) {
  const auto covers = [&](const Volume* volume, Point from) {
    return touches(*volume, from, test.point) &&
           !is_within(Use::sight, test.distance, volume->reveal) &&
           !sees_out_of(*volume, pair.observer);
  };
  for (const Volume* hiding : volumes(VolumeKind::hiding, sight.policy->ignores)) {
    if (covers(hiding, test.point)) return Why::hidden;
  }
  for (const Volume* smoke : volumes(VolumeKind::smoke, sight.policy->ignores)) {
    if (!covers(smoke, eye(pair.observer))) continue;
    if (!smoke->density) return Why::smoke;
    const Millimetres depth = depth_in(*smoke, eye(pair.observer), test.point);
    test.clarity.count -= rounded_ratio(Int128{smoke->density->count} * depth.count, thousand);
    if (test.clarity.count <= 0) return Why::smoke;
  }
  return std::nullopt;
}

}  // namespace sightline::inline reference
