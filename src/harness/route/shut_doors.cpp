#include "harness/route/shut_doors.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "harness/scenario/file/walk_doors.hpp"
#include "harness/scenario/object_motion.hpp"
#include "runtime/senses/door_shapes.hpp"

namespace sightline::inline route {
namespace {

std::int64_t distance_to_segment(PointXZ point, Point from, Point to) {
  const PointXZ way = in_xz(nearest_in_xz(from, to, point)) - point;
  return square_root(xz_dot(way, way));
}

// These two are for what lies outside the footprint.
std::int64_t distance_to_footprint(const Obstacle& door, Point at) {
  std::int64_t least = INT64_MAX;
  PointXZ start = door.footprint.back();
  for (const PointXZ end : door.footprint) {
    least =
        std::min(least, distance_to_segment(in_xz(at), {start.x, 0, start.z}, {end.x, 0, end.z}));
    start = end;
  }
  return least;
}

std::int64_t distance_to_footprint(const Obstacle& door, Point from, Point to) {
  std::int64_t least = std::min(distance_to_footprint(door, from), distance_to_footprint(door, to));
  for (const PointXZ corner : door.footprint)
    least = std::min(least, distance_to_segment(corner, from, to));
  return least;
}

// So near that, as the door sees it, the actor goes straight between them.
bool are_near_poses(const ObjectPose& a, const ObjectPose& b) {
  return std::abs(a.turn.count - b.turn.count) <= 2'000 && within(a.offset, b.offset, {250'000});
}

}  // namespace

ShutDoors::ShutDoors(const Scenario& scenario, ActorId actor, Point goal)
    : rate_(scenario.tick_rate()),
      clearance_(std::max(scenario.actors[actor].spec.body.radius, Micrometres{50'000})),
      goal_(goal) {
  if (scenario.doors.empty()) return;
  std::vector<std::uint32_t> objects;
  objects.reserve(scenario.doors.size());
  for (const Door& door : scenario.doors) objects.push_back(door.object);
  const std::vector<Obstacle> all = obstacles_at_rest(scenario.level.collision->mesh(), objects);
  const Point margin{clearance_.count, walker_band.high.count, clearance_.count};
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (all[index].footprint.empty()) continue;
    const Aabb swept = swept_by(scenario.doors[index], all[index]).bounds;
    shapes_.push_back(
        {&scenario.doors[index], all[index], {swept.min - margin, swept.max + margin}});
  }
}

std::optional<Stop> ShutDoors::stop(const SceneQuery& scene, Point from, Point to,
                                    Ticks tick) const {
  Aabb move{from, from};
  move.include(to);
  const Instant before = TickRate::instant(std::max(Ticks{}, tick - Ticks{1}));
  for (const DoorShape& shape : shapes_) {
    if (!shape.reach.meets(move) || !scene.is_present(shape.door->object)) continue;
    if (stops_during(shape, moment(shape, before, from),
                     moment(shape, TickRate::instant(tick), to)))
      return Stop{Stop::Cause::door, shape.door->object, tick, from};
  }
  return std::nullopt;
}

ShutDoors::Moment ShutDoors::moment(const DoorShape& shape, Instant time, Point feet) const {
  return {time, feet, shape.door->moves() ? object_pose(*shape.door, time, rate_) : ObjectPose{}};
}

// Both move at once, so the actor is taken back to the door's rest, a short piece at a time.
bool ShutDoors::stops_during(const DoorShape& shape, Moment from, const Moment& to) const {
  const std::int64_t shortest = (to.time - from.time).count / 256;
  for (;;) {
    Moment next = to;
    while (!are_near_poses(from.pose, next.pose) && (next.time - from.time).count > shortest) {
      next = moment(shape, {from.time.count + (next.time - from.time).count / 2},
                    part_way(from.feet, next.feet, 1, 2));
    }
    // A door that jumps passes nothing on the way.
    const ObjectTransform first(are_near_poses(from.pose, next.pose) ? from.pose : next.pose);
    const ObjectTransform last(next.pose);
    if (stops_at_rest(shape.at_rest, first.to_rest(from.feet), last.to_rest(next.feet),
                      last.to_rest(goal_))) {
      return true;
    }
    if (next.time == to.time) return false;
    from = next;
  }
}

bool ShutDoors::stops_at_rest(const Obstacle& door, Point from, Point to, Point goal) const {
  constexpr std::int64_t rounding = 10;
  if (stops_step(door, from, to)) return true;
  if (from == to || !walker_band.meets(door, std::min(from.y, to.y), std::max(from.y, to.y)))
    return false;
  std::int64_t room = std::min(clearance_.count, distance_to_footprint(door, from));
  if (within(to, {goal.x, to.y, goal.z}, clearance_ * 2))
    room = std::min(room, distance_to_footprint(door, goal));
  return distance_to_footprint(door, from, to) + rounding < room;
}

}  // namespace sightline::inline route
