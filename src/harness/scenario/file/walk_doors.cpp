#include "harness/scenario/file/walk_doors.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "harness/scenario/object_motion.hpp"
#include "runtime/senses/door_shapes.hpp"

namespace sightline::inline scenario {

Obstacle swept_by(const Door& door, const Obstacle& at_rest) {
  if (!door.moves()) return at_rest;
  Aabb box = at_rest.bounds;
  if (!door.path.turn.empty()) {
    const Point hinge = door.path.hinge;
    for (const PointXZ corner : at_rest.footprint) {
      const PointXZ arm = corner - in_xz(hinge);
      const std::int64_t radius = square_root(xz_dot(arm, arm)) + thousand;
      box.include({hinge.x - radius, box.min.y, hinge.z - radius});
      box.include({hinge.x + radius, box.min.y, hinge.z + radius});
    }
  }
  Aabb swept = box;
  for (const Keyframe<Point>& offset : door.path.offset) {
    swept.include(box.min + offset.value);
    swept.include(box.max + offset.value);
  }
  Obstacle obstacle;
  obstacle.enclose(swept);
  return obstacle;
}

WalkDoors::WalkDoors(const Scenario& scenario) : scenario_(scenario) {
  std::vector<std::uint32_t> objects;
  objects.reserve(scenario.doors.size());
  for (const Door& door : scenario.doors) objects.push_back(door.object);
  if (objects.empty()) return;
  const std::vector<Obstacle> shapes = obstacles_at_rest(scenario.level.collision->mesh(), objects);
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    const Door& door = scenario.doors[index];
    if (!door.present.empty())
      doors_.push_back({&door, shapes[index], swept_by(door, shapes[index])});
  }
}

Point WalkDoors::feet_on(const WalkPiece& piece, Ticks tick) const {
  const TickRate rate = scenario_.tick_rate();
  const Instant start = rate.instant(piece.from.time);
  return part_way(piece.from.value, piece.to.value, (TickRate::instant(tick) - start).count,
                  (rate.instant(piece.to.time) - start).count);
}

std::optional<DoorInTheWay> WalkDoors::first_in_the_way(
    const WalkPiece& piece, Point start, bool is_npc, const std::function<void()>& on_test) const {
  const TickRate rate = scenario_.tick_rate();
  std::optional<DoorInTheWay> first;
  Ticks last = std::min(rate.ticks_up(piece.to.time), scenario_.last_tick());
  Obstacle placed;
  std::vector<std::pair<Ticks, Ticks>> spans;
  for (const auto& [door, at_rest, swept] : doors_) {
    if (is_npc && door->npcs_open) continue;
    // Halves the piece down to the steps that come near, the earliest first.
    spans.assign(1, {rate.ticks_down(piece.from.time), last});
    while (!spans.empty()) {
      const auto [since, until] = spans.back();
      spans.pop_back();
      const Point from = feet_on(piece, since);
      const Point to = feet_on(piece, until);
      if (until <= since || !stops_step(swept, from, to)) continue;
      if (const Ticks middle{(since + until).count / 2}; middle > since) {
        spans.insert(spans.end(), {{middle, until}, {since, middle}});
        continue;
      }
      on_test();
      if (!covers(door->present, since, rate) || !covers(door->present, until, rate)) continue;
      place_obstacle(at_rest, object_pose(*door, TickRate::instant(until), rate), placed);
      if (!stops_step(placed, from, to) || stops_step(placed, start, start)) continue;
      first = {placed, until};
      last = since;
      break;
    }
  }
  return first;
}

}  // namespace sightline::inline scenario
