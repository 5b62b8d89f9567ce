#include "runtime/behavior/body/movement.hpp"

#include <algorithm>

namespace sightline::inline behavior {
namespace {

// What is left of a walk measures as no length below this, so rounded strides cost no extra tick.
constexpr Micrometres negligible = first_beyond({});

Point held_in_bounds(Point point) {
  for (std::int64_t* coordinate : {&point.x, &point.y, &point.z}) {
    *coordinate = std::clamp(*coordinate, any_coordinate.min, any_coordinate.max);
  }
  return point;
}

// The line goes a little further than the step, so that no step ends on a surface.
bool is_stopped(Point from, Point to, const Terrain& terrain) {
  if (!terrain.waist || !terrain.blocks || in_xz(from) == in_xz(to)) return false;
  const Point beyond = to + offset_along(bearing_to(from, to), {million / 100});
  return terrain.blocks(held_in_bounds(raised(from, *terrain.waist)),
                        held_in_bounds(raised(beyond, *terrain.waist)));
}

void aim_at_next(MoveState& state, Point feet) {
  if (state.route.empty() || xz_distance(feet, state.route.back()) < negligible) return;
  state.heading = bearing_to(feet, state.route.back());
}

bool plan_route(MoveState& state, const Pose& pose, Point goal, Terrain& terrain) {
  state.goal = goal;
  state.route.clear();
  if (terrain.navmesh == nullptr) {
    state.route.push_back(held_in_bounds({goal.x, pose.feet.y, goal.z}));
  } else {
    const auto from = locate_feet(state, pose.feet, terrain);
    const auto to = terrain.navmesh->locate(goal);
    if (!from || !to ||
        !terrain.navmesh->path_points(*to, *from, {INT64_MAX}, terrain.scratch, state.route)) {
      return false;
    }
    for (Point& point : state.route) point = held_in_bounds(raised(point, -*state.lift));
  }
  state.heading = pose.facing;
  aim_at_next(state, pose.feet);
  return true;
}

// The length of the rest of the route, or any value above `enough`.
Micrometres length_left(const MoveState& state, Point feet, Micrometres enough) {
  Micrometres length;
  for (auto next = state.route.rbegin(); next != state.route.rend() && length <= enough; ++next) {
    length += xz_distance(feet, *next);
    feet = *next;
  }
  return length;
}

// False if collision stops it.
bool follow_route(MoveState& state, Point& feet, Micrometres length, const Terrain& terrain) {
  while (!state.route.empty()) {
    const Micrometres to_next = xz_distance(feet, state.route.back());
    const Point next = to_next > length
                           ? part_way(feet, state.route.back(), length.count, to_next.count)
                           : state.route.back();
    if (is_stopped(feet, next, terrain)) return false;
    feet = next;
    if (to_next > length) break;
    length = length - to_next;
    state.route.pop_back();
    aim_at_next(state, feet);
  }
  return true;
}

}  // namespace

std::optional<NavLocation> locate_feet(MoveState& state, Point feet, const Terrain& terrain) {
  const auto found = terrain.navmesh->locate(raised(feet, state.lift.value_or(Micrometres{})));
  if (found && !state.lift) state.lift = {found->at.y - feet.y};
  return found;
}

WalkStatus walk(const MovementSettings& settings, MoveState& state, Pose& pose,
                const WalkOrder& order, Terrain& terrain, TickRate rate) {
  const Micrometres step = stride(order.speed, rate);
  const Micrometres last_step = order.stop_within + step + negligible;
  // A goal that has crept away is caught up with at the end, so that arriving is never stale.
  const bool stale =
      !state.goal || pose.feet != state.left_at ||
      (order.goal != *state.goal && (!within(order.goal, *state.goal, settings.replan) ||
                                     length_left(state, pose.feet, last_step) < last_step));
  if (stale) state.unreachable = !plan_route(state, pose, order.goal, terrain);
  WalkStatus status = WalkStatus::blocked;
  if (!state.unreachable) {
    const Micrometres left = length_left(state, pose.feet, last_step);
    status = left < last_step ? WalkStatus::arrived : WalkStatus::walking;
    const Micrometres length = status == WalkStatus::arrived ? left - order.stop_within : step;
    if (length.count > 0) {
      if (!follow_route(state, pose.feet, length, terrain)) status = WalkStatus::blocked;
      if (!order.look_at) turn_to(settings, pose, state.heading, rate);
    }
  }
  state.left_at = pose.feet;
  if (order.look_at) turn_towards(settings, pose, *order.look_at, rate);
  return status;
}

bool turn_to(const MovementSettings& settings, Pose& pose, Millidegrees facing, TickRate rate) {
  const Millidegrees most{divide_up(settings.turn_rate.count, rate.per_second * million)};
  const Millidegrees wanted = turn_between(pose.facing, facing);
  const Millidegrees turned = std::clamp(wanted, -most, most);
  if (turned.count != 0) pose.facing = wrapped(pose.facing + turned);
  return turned == wanted;
}

bool turn_towards(const MovementSettings& settings, Pose& pose, Point point, TickRate rate) {
  return in_xz(point) == in_xz(pose.feet) ||
         turn_to(settings, pose, bearing_to(pose.feet, point), rate);
}

bool steer(MoveState& state, Pose& pose, Point offset, Terrain& terrain) {
  const Point start = pose.feet;
  Point end = start + Point{offset.x, 0, offset.z};
  if (end == start) return true;
  if (terrain.navmesh != nullptr) {
    const auto from = locate_feet(state, start, terrain);
    if (!from) return false;
    end = raised(terrain.navmesh->slide(*from, in_xz(end), terrain.scratch).at, -*state.lift);
    // Feet beside the navmesh are no faster for being drawn on to it.
    end = part_way(start, end, (xz_distance({}, offset) + negligible).count,
                   xz_distance(start, end).count);
  }
  if (is_stopped(start, end, terrain)) return false;
  pose.feet = held_in_bounds(end);
  return xz_distance(start, pose.feet) * 2 >= xz_distance({}, offset);
}

}  // namespace sightline::inline behavior
