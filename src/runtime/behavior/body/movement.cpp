#include "runtime/behavior/body/movement.hpp"

#include <algorithm>

#include "runtime/behavior/body/footing.hpp"
#include "runtime/behavior/body/route.hpp"
#include "runtime/behavior/body/spacing.hpp"

namespace sightline::inline behavior {
namespace {

Millidegrees most_turn(const MovementSettings& settings, TickRate rate) {
  return {divide_up(settings.turn_rate.count, rate.per_second * million)};
}

// Walks `length` of the route, if the level and the neighbours allow. `status` is what that means.
WalkStatus advance(MoveState& state, Point& feet, Micrometres length, WalkStatus status,
                   Terrain& terrain) {
  if (!terrain.neighbours.empty() && !state.route.empty()) {
    const Point next = point_ahead(state, feet, length);
    if (length_left(state, feet, crowd_reach) <= crowd_reach &&
        is_crowded_out(feet, next, state.route.front(), terrain)) {
      return WalkStatus::arrived;
    }
    terrain.has_waited = must_wait(feet, next, terrain);
    if (terrain.has_waited) return WalkStatus::walking;
  }
  const std::optional<Blockage> obstacle = follow_route(state, feet, length, terrain);
  if (!obstacle) return status;
  terrain.setback = {nobody, *state.goal, *obstacle};
  return WalkStatus::blocked;
}

}  // namespace

std::optional<NavLocation> locate_feet(MoveState& state, Point feet, const Terrain& terrain) {
  if (state.lift) {
    if (const auto found = terrain.navmesh->locate(raised(feet, *state.lift))) return found;
  }
  const auto found = terrain.navmesh->locate(feet);
  if (found) state.lift = {found->at.y - feet.y};
  return found;
}

WalkStatus walk(const MovementSettings& settings, MoveState& state, Pose& pose,
                const WalkOrder& order, Terrain& terrain, TickRate rate) {
  if (terrain.is_crossing) {
    order.look_at ? turn_towards(settings, pose, *order.look_at, rate)
                  : turn_to(settings, pose, state.heading, rate);
    return WalkStatus::walking;
  }
  const Micrometres step = stride(order.speed, rate);
  const Micrometres last_step = order.stop_within + step + negligible;
  // A goal that has crept away is caught up with at the end, so that arriving is never stale.
  const bool stale =
      doors_upset_plan(state, pose.feet, terrain) || !state.goal || pose.feet != state.left_at ||
      (order.goal != *state.goal && (!within(order.goal, *state.goal, settings.replan) ||
                                     length_left(state, pose.feet, last_step) < last_step));
  if (stale) state.unreachable = !plan_route(state, pose, order.goal, terrain);
  WalkStatus status = WalkStatus::blocked;
  if (state.unreachable) {
    terrain.setback = {nobody, order.goal, {Blockage::Kind::no_path, pose.feet, state.shut_by}};
  } else {
    const Micrometres left = length_left(state, pose.feet, last_step);
    status = left < last_step ? WalkStatus::arrived : WalkStatus::walking;
    const Micrometres length = status == WalkStatus::arrived ? left - order.stop_within : step;
    if (length.count > 0) {
      status = advance(state, pose.feet, length, status, terrain);
      if (!order.look_at) turn_to(settings, pose, state.heading, rate);
    }
  }
  state.left_at = pose.feet;
  if (order.look_at) turn_towards(settings, pose, *order.look_at, rate);
  return status;
}

bool turn_to(const MovementSettings& settings, Pose& pose, Millidegrees facing, TickRate rate) {
  const Millidegrees most = most_turn(settings, rate);
  const Millidegrees wanted = turn_between(pose.facing, facing);
  const Millidegrees turned = std::clamp(wanted, -most, most);
  if (turned.count != 0) pose.facing = wrapped(pose.facing + turned);
  return turned == wanted;
}

bool turn_towards(const MovementSettings& settings, Pose& pose, Point point, TickRate rate) {
  return in_xz(point) == in_xz(pose.feet) ||
         turn_to(settings, pose, bearing_to(pose.feet, point), rate);
}

void tilt_to(const MovementSettings& settings, Pose& pose, Millidegrees pitch, TickRate rate) {
  if (pose.pitch == pitch) return;
  const Millidegrees most = most_turn(settings, rate);
  pose.pitch += std::clamp(pitch - pose.pitch, -most, most);
}

bool steer(MoveState& state, Pose& pose, Point offset, Terrain& terrain,
           std::optional<Point> goal) {
  const Point start = pose.feet;
  Point end = start + Point{offset.x, 0, offset.z};
  if (end == start || terrain.is_crossing) return true;
  if (terrain.navmesh != nullptr) {
    const auto from = locate_feet(state, start, terrain);
    if (!from) return false;
    end = raised(terrain.navmesh->slide(*from, in_xz(end), terrain.scratch).at, -*state.lift);
    // Feet beside the navmesh are no faster for being drawn on to it.
    end = part_way(start, end, (xz_distance({}, offset) + negligible).count,
                   xz_distance(start, end).count);
  }
  end = held_in_bounds(end);
  terrain.has_waited = must_wait(start, end, terrain);
  if (terrain.has_waited) return true;
  if (const std::optional<Blockage> obstacle = take_step(pose.feet, end, terrain)) {
    if (goal) terrain.setback = {nobody, *goal, *obstacle};
    return false;
  }
  follow_floor(state, {pose.feet.y - end.y});
  return xz_distance(start, pose.feet) * 2 >= xz_distance({}, offset);
}

}  // namespace sightline::inline behavior
