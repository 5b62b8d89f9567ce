#include "harness/scenario/file/straight_walk.hpp"

#include <algorithm>
#include <utility>

#include "harness/scenario/door_settings.hpp"
#include "harness/scenario/file/walk_doors.hpp"
#include "runtime/behavior/body/footing.hpp"
#include "runtime/world/agents/terrain_of.hpp"

namespace sightline::inline scenario {

StraightWalk::StraightWalk(const Scenario& scenario, const Terrain& open)
    : open_(open), full_scene_(scenario.level), full_(terrain_of(full_scene_)) {
  for (const Door& door : scenario.doors) {
    if (door.present.empty() || door.npcs_open) {
      full_scene_.set_present(door.object, false);
      continue;
    }
    has_timed_objects_ = has_timed_objects_ || !never_opens(door);
    if (!door.moves()) continue;
    Aabb top = scenario.level.collision->bounds(door.object);
    top.min.y = top.max.y;
    Obstacle at_rest;
    at_rest.enclose(top);
    moving_tops_.push_back(swept_by(door, at_rest).bounds);
  }
}

void StraightWalk::start_at(Point feet) {
  full_.walker = open_.walker;
  places_.assign(1, feet);
}

std::optional<Blockage> StraightWalk::pace(Point to) {
  std::vector<Point> reached;
  std::optional<Blockage> last;
  const auto step = [&](Point feet, const Terrain& terrain) {
    const std::optional<Blockage> obstacle = take_step(feet, {to.x, feet.y, to.z}, terrain);
    if (obstacle) last = obstacle;
    if (!obstacle && std::ranges::count(reached, feet) == 0) reached.push_back(feet);
    return obstacle && obstacle->kind == Blockage::Kind::ledge;
  };
  for (const Point feet : places_) {
    const bool floor_ends = has_timed_objects_ && step(feet, full_);
    // One without any floor walks on, which must not carry it past the end of a timed floor.
    if (!floor_ends || floor_under(feet, open_)) step(feet, open_);
  }
  if (reached.empty()) return last;
  places_ = std::move(reached);
  return std::nullopt;
}

bool StraightWalk::may_be_on_moving_floor() const {
  constexpr std::int64_t ahead = 250'000;
  const Point reach{ahead, open_.walker.step_height.count, ahead};
  return std::ranges::any_of(places_, [&](Point feet) {
    return std::ranges::any_of(
        moving_tops_, [&](const Aabb& top) { return top.meets({feet - reach, feet + reach}); });
  });
}

}  // namespace sightline::inline scenario
