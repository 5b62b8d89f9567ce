#include "runtime/behavior/body/route.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "runtime/behavior/body/footing.hpp"

namespace sightline::inline behavior {
namespace {

constexpr std::int64_t most_lift = metres(10).count;

void aim_at_next(MoveState& state, Point feet) {
  if (state.route.empty() || xz_distance(feet, state.route.back()) < negligible) return;
  state.heading = bearing_to(feet, state.route.back());
}

bool find_route_over(MoveState& state, const PathRequest& request, Terrain& terrain) {
  NavPath& path = terrain.path;
  if (!terrain.finder.find(*terrain.navmesh, request, path)) {
    if (terrain.walls.empty()) return false;
    const std::vector doors = terrain.finder.obstacles_in_the_way(*terrain.navmesh, request);
    if (!doors.empty()) state.shut_by = doors.front();
    return false;
  }
  state.route.assign(path.points.rbegin(), path.points.rend());
  for (auto link = path.links.rbegin(); link != path.links.rend(); ++link)
    state.landings.push_back(static_cast<std::uint32_t>(path.points.size()) - 2 - link->point);
  return true;
}

bool has_link_ahead(const MoveState& state) {
  return !state.landings.empty() && state.landings.back() < state.route.size();
}

void move_along_link(MoveState& state, Point& feet, Micrometres length, Terrain& terrain) {
  const Point landing = state.on_link->landing;
  const Micrometres left{square_root(squared_length(landing - feet))};
  feet = left < length + negligible ? landing : part_way(feet, landing, length.count, left.count);
  terrain.is_crossing = true;
  if (feet == landing) aim_at_next(state, feet);
}

void take_off(MoveState& state, Micrometres step, const Terrain& terrain) {
  const Point planned = state.route.back();
  const Point landing = floor_under(planned, terrain).value_or(planned);
  state.route.pop_back();
  state.landings.pop_back();
  follow_floor(state, {landing.y - planned.y});
  state.on_link = {landing, step};
}

}  // namespace

void follow_floor(MoveState& state, Micrometres above_plan) {
  if (above_plan.count == 0) return;
  if (state.lift)
    state.lift = {std::clamp((*state.lift - above_plan).count, -most_lift, most_lift)};
  for (Point& point : state.route) point = held_in_bounds(raised(point, above_plan));
}

bool doors_upset_plan(MoveState& state, Point feet, const Terrain& terrain) {
  if (std::exchange(state.walls_stamp, terrain.walls_stamp) == terrain.walls_stamp) return false;
  const Micrometres lift = state.lift.value_or(Micrometres{});
  for (auto next = state.route.rbegin(); next != state.route.rend(); feet = *next++) {
    const auto is_in_the_way = [&](const Obstacle* wall) {
      return stops_step(*wall, raised(feet, lift), raised(*next, lift));
    };
    if (std::any_of(terrain.walls.begin(), terrain.walls.end(), is_in_the_way)) return true;
  }
  return state.unreachable;
}

bool plan_route(MoveState& state, const Pose& pose, Point goal, Terrain& terrain) {
  state.goal = goal;
  state.route.clear();
  state.landings.clear();
  state.shut_by.reset();
  if (terrain.navmesh == nullptr) {
    state.route.push_back(held_in_bounds({goal.x, pose.feet.y, goal.z}));
  } else {
    const auto from = locate_feet(state, pose.feet, terrain);
    const auto to = terrain.navmesh->locate(goal);
    if (!from || !to || !find_route_over(state, {*from, *to, terrain.walls}, terrain)) return false;
    for (Point& point : state.route) point = held_in_bounds(raised(point, -*state.lift));
  }
  state.heading = pose.facing;
  aim_at_next(state, pose.feet);
  return true;
}

Micrometres length_left(const MoveState& state, Point feet, Micrometres enough) {
  // Nobody stops short on a link, or on the wrong side of one.
  if (has_link_ahead(state)) return enough + negligible;
  Micrometres length;
  for (auto next = state.route.rbegin(); next != state.route.rend() && length <= enough; ++next) {
    length += xz_distance(feet, *next);
    feet = *next;
  }
  return length;
}

Point point_ahead(const MoveState& state, Point feet, Micrometres length) {
  for (auto next = state.route.rbegin(); next != state.route.rend(); ++next) {
    const Micrometres to_next = xz_distance(feet, *next);
    if (to_next > length) return part_way(feet, *next, length.count, to_next.count);
    length = length - to_next;
    feet = *next;
  }
  return feet;
}

std::optional<Blockage> follow_route(MoveState& state, Point& feet, Micrometres length,
                                     Terrain& terrain) {
  const Micrometres step = length;
  while (!state.route.empty()) {
    if (has_link_ahead(state) && state.landings.back() + 1 == state.route.size()) {
      take_off(state, step, terrain);
      move_along_link(state, feet, length, terrain);
      break;
    }
    const Micrometres to_next = xz_distance(feet, state.route.back());
    const Point next = to_next > length
                           ? part_way(feet, state.route.back(), length.count, to_next.count)
                           : state.route.back();
    if (const auto obstacle = take_step(feet, next, terrain)) return obstacle;
    follow_floor(state, {feet.y - next.y});
    if (to_next > length) break;
    length = length - to_next;
    state.route.pop_back();
    aim_at_next(state, feet);
  }
  return std::nullopt;
}

void cross_link(MoveState& state, Point& feet, Terrain& terrain) {
  if (!state.on_link) return;
  if (feet == state.on_link->landing || feet != state.left_at) return state.on_link.reset();
  move_along_link(state, feet, state.on_link->stride, terrain);
  state.left_at = feet;
}

}  // namespace sightline::inline behavior
