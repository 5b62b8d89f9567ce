// The shapes of doors, and the NPCs that open them.
#include <algorithm>

#include "harness/reference/reference.hpp"
#include "runtime/geometry/object_pose.hpp"

namespace sightline::inline reference {

Obstacle Reference::shape_of(std::uint32_t object) const {
  std::vector<Point> corners;
  for (const Triangle& triangle : solids_[object].triangles)
    corners.insert(corners.end(), triangle.begin(), triangle.end());
  Obstacle shape;
  shape.enclose(corners);
  const ObjectMove& move = object_moves[object];
  const ObjectTransform transform({move.hinge, move.offset, move.turn});
  corners.clear();
  for (const PointXZ corner : shape.footprint) {
    for (const std::int64_t height : {shape.bounds.min.y, shape.bounds.max.y})
      corners.push_back(transform.to_world(Point{corner.x, height, corner.z}));
  }
  shape.enclose(corners);
  return shape;
}

std::vector<Obstacle> Reference::muffling_doors(const Layers& ignores) {
  const std::vector<const Volume*> counting = volumes(VolumeKind::door, ignores);
  std::vector<Obstacle> doors;
  for (const PlacedVolume& placed : scenario().volumes) {
    if (std::ranges::count(counting, &placed.volume) == 0) continue;
    Obstacle& door = doors.emplace_back();
    if (placed.object) {
      door = shape_of(*placed.object);
    } else {
      door.enclose({placed.volume.min, placed.volume.max});
    }
    door.passes = placed.volume.factor;
  }
  return doors;
}

bool Reference::opens_door(ActorId npc, const Door& door) {
  const Point step = feet(npc) - actors[npc].feet_before;
  const std::int64_t length = square_root(squared_length({step.x, 0, step.z}));
  const auto offset = [&](std::int64_t far) {
    const auto part = [&](std::int64_t whole) {
      return static_cast<std::int64_t>(divide_nearest<Int128>(Int128{whole} * far, length));
    };
    return length == 0 ? Point{} : Point{part(step.x), 0, part(step.z)};
  };
  const std::int64_t reach = door.npcs_open->within.count;
  Obstacle shape = shape_of(door.object);
  shape.bounds.min.y -= 1'500'000;
  shape.bounds.max.y -= 300'000;
  return shape.touches(feet(npc) - offset(std::min(length, reach)), feet(npc) + offset(reach));
}

void Reference::open_doors() {
  last_opened.resize(solids_.size());
  for (const Door& door : scenario().doors) {
    if (!door.npcs_open) continue;
    Since& last = last_opened[door.object];
    for (const Observer& npc : observers) {
      if (is_awake(npc.id) && opens_door(npc.id, door)) last = now;
    }
    if (last && now - *last <= rate().ticks_up(door.npcs_open->shuts_after))
      object_present[door.object] = false;
  }
}

}  // namespace sightline::inline reference
