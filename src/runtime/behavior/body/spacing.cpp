#include "runtime/behavior/body/spacing.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace sightline::inline behavior {
namespace {

Int128 squared_gap(Point a, Point b) {
  return xz_dot(in_xz(b - a), in_xz(b - a));
}

bool overlaps(Point feet, const Companion& other, const Terrain& terrain) {
  const std::int64_t room = (terrain.walker.radius + other.radius).count;
  return std::abs(feet.y - other.feet.y) < metres(1).count &&
         squared_gap(feet, other.feet) < Int128{room} * room;
}

}  // namespace

bool must_wait(Point feet, Point to, const Terrain& terrain) {
  const PointXZ step = in_xz(to - feet);
  return std::ranges::any_of(terrain.neighbours, [&](const Companion& other) {
    if (!overlaps(to - Point{other.step.x, 0, other.step.z}, other, terrain)) return false;
    // The same way and pace: the steps differ by less than half of its own.
    const PointXZ unlike = step - other.step;
    if (xz_dot(unlike, unlike) * 4 >= xz_dot(step, step)) return false;
    const Int128 lead =
        xz_dot(in_xz(other.feet - feet), {step.x + other.step.x, step.z + other.step.z});
    return lead != 0 ? lead > 0 : other.rank < terrain.walker.rank;
  });
}

bool is_crowded_out(Point feet, Point to, Point goal, const Terrain& terrain) {
  // One who is right on the goal has only just stopped.
  const auto stays = [&](const Companion& other) {
    return other.stands() || in_xz(other.feet) == in_xz(goal);
  };
  const auto holds_goal = [&](const Companion& other) {
    return stays(other) && overlaps(goal, other, terrain);
  };
  const auto is_in_the_way = [&](const Companion& other) {
    return stays(other) && overlaps(to, other, terrain) &&
           squared_gap(to, other.feet) < squared_gap(feet, other.feet);
  };
  return std::ranges::any_of(terrain.neighbours, holds_goal) &&
         std::ranges::any_of(terrain.neighbours, is_in_the_way);
}

std::optional<Point> way_aside(const Pose& pose, const Terrain& terrain) {
  const auto order = [&](const Companion& other) {
    return std::tuple(squared_gap(pose.feet, other.feet), other.rank);
  };
  const Companion* nearest = nullptr;
  for (const Companion& other : terrain.neighbours) {
    if (!other.stands() || !overlaps(pose.feet, other, terrain)) continue;
    if (other.gives_way && other.rank > terrain.walker.rank) continue;
    if (nearest == nullptr || order(other) < order(*nearest)) nearest = &other;
  }
  if (nearest == nullptr) return std::nullopt;
  // Several on one point fan out, by the golden angle.
  const Millidegrees way = in_xz(nearest->feet) == in_xz(pose.feet)
                               ? pose.facing + Millidegrees{137'508} * terrain.walker.rank
                               : bearing_to(nearest->feet, pose.feet);
  const Micrometres lacking =
      terrain.walker.radius + nearest->radius - xz_distance(nearest->feet, pose.feet);
  return offset_along(wrapped(way), lacking + Micrometres{thousand / 10});
}

}  // namespace sightline::inline behavior
